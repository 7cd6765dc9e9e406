#pragma once

#include "convert/texel_facts.hpp"

namespace retrotex {

/// What the input will be after the steps that have been decided so far. It holds no texels.
struct Subject {
  TexelFacts& facts;
  Size size;  ///< Level 0 of one layer.
  Layout layout = Layout::plain;
  Size grid{1, 1};  ///< Of its faces or frames, as a sheet would hold them.
  AlphaFrom alpha = AlphaFrom::input;
  bool has_key_holes = false;  ///< A colour key gives it holes, which only a format with alpha can keep.

  bool has_alpha() const { return has_key_holes || has_own_alpha(); }
  bool has_own_alpha() const {
    return alpha == AlphaFrom::input ? facts.holds(Fact::input_has_alpha) : alpha == AlphaFrom::original;
  }
  bool is_opaque() const {
    return !has_key_holes && (!has_own_alpha() || (alpha == AlphaFrom::input && facts.holds(Fact::input_is_opaque)));
  }
  bool has_binary_alpha() const {
    return !has_own_alpha() ||
           facts.holds(alpha == AlphaFrom::input ? Fact::input_alpha_is_binary : Fact::original_alpha_is_binary);
  }
  bool is_grey() const { return facts.holds(Fact::input_is_grey); }
};

}  // namespace retrotex
