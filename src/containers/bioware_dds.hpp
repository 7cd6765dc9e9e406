#pragma once

#include "containers/container.hpp"

namespace retrotex {

/// BioWare's own `.dds`: a prefix of 20 bytes, then DXT1 or DXT5 levels.
extern const Container bioware_dds_container;

/// The format has no signature, so this judges the fields. `start` is the first bytes of a file.
bool looks_like_bioware_dds(const Bytes& start);

}  // namespace retrotex
