#include "codecs/colour_memo.hpp"

#include <gtest/gtest.h>

#include "codecs/surfaces.hpp"
#include "support/pictures.hpp"

namespace retrotex::testing {
namespace {

TEST(ColourMemo, ComputesARepeatedColourOnceEvenIfItIsBlack) {
  const ColourMemo memo(16);
  std::uint32_t calls = 0;
  for (int repeat = 0; repeat < 3; ++repeat) EXPECT_EQ(memo.recall({0, 0, 0, 255}, [&] { return ++calls; }), 1U);
}

TEST(ColourMemo, ColoursThatShareASlotKeepTheirOwnAnswers) {
  const ColourMemo memo(4);
  const Image picture = noise_picture({16, 16});
  for (const Rgba colour : texels_of(picture)) {
    const std::uint32_t answer = colour.red << 16 | colour.green << 8 | colour.blue;
    EXPECT_EQ(memo.recall(colour, [&] { return answer; }), answer);
  }
}

}  // namespace
}  // namespace retrotex::testing
