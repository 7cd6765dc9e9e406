#pragma once

#include <optional>
#include <vector>

#include "core/pixel_format.hpp"
#include "core/surface_layout.hpp"
#include "retrotex/texture.hpp"

namespace retrotex {

struct SurfaceForm {
  Encoding encoding;
  RowOrder row_order;
};

/// A palette and the index of each texel, as the file gives them.
struct IndexedSurface {
  Encoding encoding;  ///< `p8`, with its table.
  Bytes indices;      ///< In info.row_order.
};

/// What a Texture holds, open for readers to fill in and for the plan to change.
struct TextureData {
  TextureInfo info;
  Encoding encoding;  ///< Its format is also info.format.
  /// Layer after layer, each with its levels from the largest, in info.row_order.
  std::vector<Bytes> surfaces;
  /// The file that these surfaces came from, if any. It is the exact rewrite, and has the header's spare bytes.
  Bytes file;
  /// For an output: each surface that has the right texels, but not yet the texture's encoding and row order. The
  /// writer converts it straight into the file, which spares a large picture one copy in memory.
  std::vector<std::optional<SurfaceForm>> interim_forms;
  /// For a picture with a palette of up to 256 colours, where its surface holds them as plain colours with any alpha.
  std::optional<IndexedSurface> indexed;

  const Bytes& surface(std::uint32_t layer, std::uint32_t level) const {
    return surfaces.at(std::size_t{layer} * info.levels + level);
  }
  SurfaceForm form_of(std::uint32_t layer, std::uint32_t level) const {
    const std::size_t index = std::size_t{layer} * info.levels + level;
    const SurfaceForm final_form{encoding, info.row_order};
    return interim_forms.empty() ? final_form : interim_forms.at(index).value_or(final_form);
  }
  Size level_size(std::uint32_t level) const { return retrotex::level_size(info.size, level); }
};

/// Turns an upright view into one whose rows run in `order`, and the other way round.
template <class View>
View in_row_order(View view, RowOrder order) {
  return order == RowOrder::top_first ? view : view.flipped();
}

}  // namespace retrotex
