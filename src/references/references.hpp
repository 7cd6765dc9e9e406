#pragma once

#include <string_view>

#include "retrotex/references.hpp"
#include "retrotex/txi.hpp"

namespace retrotex {

/// True for mdl, mtr, set, 2da and txi.
bool can_name_textures(std::string_view lower_extension);

/// `own_name` is the name of the TXI's texture, without an extension.
References references_of(const Txi& txi, std::string_view own_name);

}  // namespace retrotex
