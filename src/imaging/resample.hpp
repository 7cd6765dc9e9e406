#pragma once

#include <cstdint>
#include <vector>

#include "retrotex/executor.hpp"
#include "retrotex/format.hpp"
#include "retrotex/image.hpp"

namespace retrotex {

struct StoredPicture;

/// What a filter finds past an edge.
enum class Edge : std::uint8_t { wrap, clamp };

enum class Content : std::uint8_t {
  /// Four independent channels: colour under alpha 0 is kept.
  colour,
  /// Alpha below 128 is a hole. Holes lend no colour to what remains, and the result keeps the share of texels that
  /// are not holes.
  cutout,
  /// RGB is a unit vector, which is made unit length again. Gamma does not apply.
  normals,
};

struct ResampleOptions {
  Filter filter = Filter::box;
  float gamma = 1;  ///< Colour is filtered in linear light, as value ^ gamma. Alpha never is.
  Edge horizontal_edge = Edge::wrap;
  Edge vertical_edge = Edge::wrap;
  Content content = Content::colour;
};

/// Makes a picture larger or smaller. A picture of one colour stays exactly that colour.
Image resize(ImageView source, Size size, const ResampleOptions& options, const Executor& executor);

/// Levels 1 to `levels - 1` below `top`. They are the same for a flipped picture, flipped.
std::vector<Image> make_mips(ImageView top, std::uint32_t levels, const ResampleOptions& options,
                             const Executor& executor);
/// The same. The usual filter then needs only a band of `top` at a time.
std::vector<Image> make_mips(const StoredPicture& top, std::uint32_t levels, const ResampleOptions& options,
                             const Executor& executor);

}  // namespace retrotex
