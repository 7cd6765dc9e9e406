#pragma once

#include "core/texture_data.hpp"
#include "retrotex/executor.hpp"

namespace retrotex {

/// The texels of a PLT taken apart. Each plane has a byte for each texel, and its top row first.
struct PltPlanes {
  Size size;
  Bytes shades;
  Bytes layers;  ///< Each is below plt_layer_count.

  static PltPlanes of(const TextureData& plt);
  /// The PLT that holds them, without a file.
  TextureData joined() const;

  PltPlanes flipped() const;
  /// A texel takes the nearest layer. Its shade is filtered from that layer alone, and holes keep a sharp edge.
  PltPlanes resized(Size target, const Executor& executor) const;

  bool operator==(const PltPlanes&) const = default;
};

/// Scales a plane without blending.
Bytes scale_nearest(const Bytes& plane, Size size, Size target);

}  // namespace retrotex
