#include "codecs/blocks.hpp"

#include <array>
#include <stdexcept>
#include <utility>

namespace retrotex {
namespace {

constexpr std::array block_codings{
    std::pair{PixelFormat::dxt1, BlockCoding::dxt1}, std::pair{PixelFormat::dxt3, BlockCoding::dxt3},
    std::pair{PixelFormat::dxt5, BlockCoding::dxt5}, std::pair{PixelFormat::bc4, BlockCoding::bc4},
    std::pair{PixelFormat::bc5, BlockCoding::bc5},
};

}  // namespace

BlockCoding block_coding_of(PixelFormat format) {
  for (const auto& [coded, coding] : block_codings) {
    if (coded == format) return coding;
  }
  throw std::invalid_argument("this format is not made of blocks");
}

}  // namespace retrotex
