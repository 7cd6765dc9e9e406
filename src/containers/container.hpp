#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/byte_source.hpp"
#include "core/texture_data.hpp"

namespace retrotex {

/// Decoded blocks repeat their colours, and deflate finds those repeats best in unfiltered rows.
enum class TexelOrigin : std::uint8_t { continuous, few_colours };

struct WriteOptions {
  Quality quality = Quality::normal;
  TexelOrigin origin = TexelOrigin::continuous;
  /// An earlier file of this kind, or empty. Its reserved bytes, version and DXGI number carry over.
  Bytes model_file;
  const Executor* executor = &Executor::serial();
};

/// Which sizes a kind's readers take.
enum class SizeRule : std::uint8_t {
  any,
  glide,    ///< Powers of two, at most 8 to 1.
  bioware,  ///< Any can be stored, but the games expect powers of two of a compressed texture.
};

/// One row of the table of containers. A new kind needs its own file, an enumerator of Kind and a row in
/// container.cpp. A kind that is only read leaves out `write` and all that says what it writes.
struct Container {
  Kind kind;
  std::string_view name;   ///< As `--to` and the JSON spell it.
  std::string_view title;  ///< For messages: "BioWare DDS".
  /// In lower case and without the dot. The first is the one that we write, and spare places are empty.
  std::array<std::string_view, 4> extensions;
  bool is_picture = false;  ///< A paint program's file, with one level, rather than a game texture.
  /// Among a mod's files, one of this kind is more likely a screenshot than a texture.
  bool is_often_screenshot = false;

  /// A kind has one of these two tests. `start` is the first signature_bytes of a file, or all of a shorter one.
  bool (*has_signature)(std::string_view start) = nullptr;
  bool (*has_plausible_fields)(const Bytes& start, std::uint64_t file_bytes) = nullptr;
  /// What to say of a file that has this kind's extension, but not its signature.
  std::string_view without_signature;

  /// In the files that we write. Nothing if a file may hold either order without saying which.
  std::optional<RowOrder> row_order;
  bool holds_cube = false;      ///< As six layers, rather than as a sheet.
  bool holds_flipbook = false;  ///< As a layer for each frame, rather than as a sheet.
  SizeRule size_rule = SizeRule::any;
  bool has_header_float = false;         ///< It stores info.alpha_mean.
  bool embeds_txi = false;               ///< It stores info.embedded_txi.
  std::span<const PixelFormat> formats;  ///< Those that it writes.

  /// How it stores one of `formats`: channel order, and the meaning of DXT1's selector 3. There is no table yet.
  Encoding (*encoding_of)(PixelFormat format) = nullptr;

  /// Reads only the header and the trailer. It agrees with `read` on every file that `read` accepts, and refuses what
  /// the header and the file's length show to be broken. Throws Error.
  TextureInfo (*describe)(const ByteSource& file, const ReadOptions& options) = nullptr;

  /// Throws Error.
  TextureData (*read)(const Bytes& file, const ReadOptions& options) = nullptr;

  /// Lays out the surfaces: the caller has chosen a size, layout, row order and encoding that this container
  /// holds. Standard DDS also writes any encoding that it reads, and PNG and TGA also write `p8` as an indexed file.
  Bytes (*write)(const TextureData& texture, const WriteOptions& options) = nullptr;

  bool is_written() const { return write != nullptr; }
  bool has_extension(std::string_view lower_extension) const;
  bool holds(PixelFormat format) const;
  bool holds(Layout layout) const;
};

/// In the order of Kind.
std::span<const Container* const> all_containers();

const Container& container_of(Kind kind);

/// The first kind with this extension, which has no dot. For "dds" that is standard DDS.
std::optional<Kind> kind_with_extension(std::string_view lower_extension);

/// How much of a file the tests of a kind look at.
inline constexpr std::size_t signature_bytes = 128;

/// Safe on the start of any file, since the kinds without a signature are never guessed.
std::optional<Kind> kind_by_signature(std::string_view start);

/// Tells the kind from the content; `name` settles doubt. Throws an Error that says what the file is, or is not.
Kind detect_kind(const ByteSource& file, std::string_view name);

/// These detect the kind, and fill in what all kinds share: `kind`, `file_bytes`, `loose_txi`, `file`.
TextureInfo describe_texture(const ByteSource& file, const ReadOptions& options);
TextureData read_texture(const Bytes& file, const ReadOptions& options);

}  // namespace retrotex
