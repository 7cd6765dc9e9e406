#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "retrotex/bytes.hpp"
#include "retrotex/executor.hpp"
#include "retrotex/finding.hpp"
#include "retrotex/format.hpp"
#include "retrotex/image.hpp"
#include "retrotex/txi.hpp"

namespace retrotex {

/// One value from a file's header, for people to read.
struct HeaderField {
  std::string name;
  std::string value;
};

/// All that a file says about its texture, apart from the texels.
struct TextureInfo {
  Kind kind = Kind::png;
  PixelFormat format = PixelFormat::rgba;
  Size size;  ///< Level 0 of one layer.
  std::uint32_t levels = 1;
  std::uint32_t layers = 1;
  Layout layout = Layout::plain;
  Size grid{1, 1};  ///< A flipbook's frames across and down.
  RowOrder row_order = RowOrder::top_first;
  RowOrderSource row_order_source = RowOrderSource::header;
  std::optional<float> alpha_mean;  ///< The header float of a BioWare DDS or a TPC.
  std::optional<Txi> embedded_txi;  ///< A TPC's trailer. Every TPC has one, which may be empty.
  std::optional<Txi> loose_txi;     ///< The TXI beside the file.
  std::uint64_t file_bytes = 0;
  std::uint64_t memory_bytes = 0;  ///< All levels of all layers, as stored.
  std::vector<HeaderField> header;
  Findings findings;  ///< Oddities that the reader tolerated, and its repairs.

  /// The TXI that the game would use: a loose one beats an embedded one.
  const std::optional<Txi>& txi() const { return loose_txi ? loose_txi : embedded_txi; }
};

struct ReadOptions {
  /// The file's name, if it has one. Content decides the kind; the extension only settles doubt and words errors.
  std::string name;
  std::optional<Txi> loose_txi;
  /// Which way up a standard DDS is. A mark in the file beats this, unless `dds_row_source` is `option`.
  RowOrder dds_row_order = RowOrder::top_first;
  /// Read what a damaged file still holds, rather than refuse it.
  bool salvage = false;
  /// Read a 3DF whose aspect ratio was written backwards.
  bool swap_aspect = false;
  RowOrderSource dds_row_source = RowOrderSource::guess;
  /// The game that the file is meant for, if that is known. In KOTOR, alpha that is 0 everywhere is a reflection mask.
  std::optional<Game> game;
};

struct TextureData;

/// A texture as its file stores it. It never changes, copies are cheap, and any thread may use it.
class RETROTEX_API Texture {
 public:
  /// Reads a file of any kind. The surfaces are views of `file`. Throws Error.
  static Texture read(const Bytes& file, const ReadOptions& options = {});
  /// Wraps upright texels as a picture, ready for convert(). Throws Error if a side is 0 or past the limit.
  static Texture from_image(const Image& image, std::optional<Txi> txi = {});

  const TextureInfo& info() const;
  /// The stored bytes of one level of one layer, in info().row_order. Throws Error if there is no such surface.
  const Bytes& surface(std::uint32_t layer = 0, std::uint32_t level = 0) const;
  Size level_size(std::uint32_t level) const;
  /// One surface as upright RGBA8. Throws Error if there is no such surface.
  Image decode(std::uint32_t layer = 0, std::uint32_t level = 0, const Executor& executor = Executor::serial()) const;
  /// The 256 colours of a palette or NCC texture; otherwise empty.
  std::span<const Rgba> colour_table() const;

  // For the library's own use.
  explicit Texture(TextureData data);
  const TextureData& data() const { return *data_; }

 private:
  std::shared_ptr<const TextureData> data_;
};

}  // namespace retrotex
