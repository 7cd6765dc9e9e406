#pragma once

#include "containers/container.hpp"

namespace retrotex {

/// KOTOR's texture: a header of 128 bytes, the levels of each layer, then TXI text.
///
/// No field names the layout, so its writer throws an Error rather than write what would be read back differently. A
/// flipbook must be DXT, with `proceduretype cycle`, `numx` and `numy` in its TXI, and a cube should have `cube 1`.
extern const Container tpc_container;

/// The format has no signature, so this judges the fields. `start` is the first 128 bytes of a file, or more.
bool looks_like_tpc(const Bytes& start);

/// `file` with another TXI, and the same header and texels. Throws Error if `file` is no sound TPC, or if the new text
/// would change how its texels are read.
Bytes with_embedded_txi(const Bytes& file, const Txi& txi);

}  // namespace retrotex
