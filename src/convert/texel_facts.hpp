#pragma once

#include <cstdint>
#include <optional>

#include "convert/output_spec.hpp"

namespace retrotex {

/// What decide() may ask beyond the headers. Each is about level 0 of the layers that are converted.
enum class Fact : std::uint8_t {
  input_file_is_sound,    ///< Its bytes needed no mending, so they can be copied.
  input_file_suits_game,  ///< A check for the game would warn of nothing in it.
  input_has_alpha,        ///< Its format has.
  input_is_opaque,
  input_alpha_is_binary,
  input_is_grey,
  input_lacks_blue,
  input_is_indexed,
  input_has_key,
  input_resembles_original,
  input_resembles_original_turned_over,
  original_has_alpha,
  original_is_opaque,
  original_alpha_is_binary,  ///< At the input's size.
};

/// The answers. They are worked out only when asked for, since most take a pass over the texels.
class TexelFacts {
 public:
  virtual ~TexelFacts() = default;

  virtual bool holds(Fact fact) = 0;
  /// The order of faces that the seams of a cube's strip show, if they are clear.
  virtual std::optional<Sheet> sheet_by_seams(Source source) = 0;
};

}  // namespace retrotex
