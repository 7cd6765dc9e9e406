#pragma once

#include <memory>

#include "codecs/stored_picture.hpp"

// Keeps a colour key exact in a format without alpha.

namespace retrotex {

/// What an encoding makes of a colour. It is not a block format.
Rgba as_stored(const Encoding& encoding, Rgba colour);

/// A fitted table, with the entry that is nearest the key moved onto it as far as the table allows.
std::shared_ptr<const ColourTable> with_key(const ColourTable& table, Rgba key);

/// Mends an encoded surface, so that it has the key wherever `wanted` does and nowhere else. Throws Error if `wanted`
/// has the key and the encoding cannot hold it.
Bytes with_exact_key(const StoredPicture& encoded, ImageView wanted, Rgba key, const Executor& executor);

}  // namespace retrotex
