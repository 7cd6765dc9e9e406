#pragma once

#include <memory>
#include <span>

#include "core/pixel_format.hpp"
#include "retrotex/executor.hpp"

namespace retrotex {

/// The length of a table in a 3DF: 1024 for Storage::palette, 80 for Storage::ncc, else 0.
constexpr std::size_t stored_table_bytes(Storage storage) {
  return storage == Storage::palette ? 1024 : storage == Storage::ncc ? 80 : 0;
}

/// Decodes a table as a Voodoo does. `stored` is stored_table_bytes(storage) long.
std::shared_ptr<const ColourTable> read_colour_table(Storage storage, Bytes stored);

/// A palette of up to 256 colours, in their order.
std::shared_ptr<const ColourTable> palette_of(std::span<const Rgba> colours);

/// The colours that one table must serve, gathered from any number of pictures in bounded memory. Alpha plays no part.
/// The fitted table does not depend on the order in which pictures were added.
class ColourSample {
 public:
  ColourSample();
  ~ColourSample();

  /// A mip's colours are blends, so they give way where a palette can hold all of level 0 exactly.
  enum class Source : std::uint8_t { top_level, mip };

  /// Not safe to call from two threads at once.
  void add(ImageView texels, Source source);

  /// Fits a palette or an NCC table. A palette keeps the colours of the top levels exactly if they are at most 256.
  std::shared_ptr<const ColourTable> fit(Storage storage, Quality quality) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace retrotex
