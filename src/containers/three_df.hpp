#pragma once

#include "containers/container.hpp"

namespace retrotex {

/// 3dfx's texture file: four lines of text, perhaps a colour table, then the levels.
extern const Container three_df_container;

/// Whether Glide can load a 3DF of this size: powers of two up to 2048, in a ratio of at most 8.
bool three_df_holds(Size size);

}  // namespace retrotex
