#include "convert/decide.hpp"

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "convert/converting.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;

OutputSpec from_headers(const Texture& input, const std::string& options, const ConvertContext& context = {}) {
  return decide_from_headers(input.info(), context.like ? &context.like->info() : nullptr, options_of(options),
                             context);
}

std::vector<Texture> assorted_textures() {
  return {picture({16, 16}),
          picture({12, 20}, Alpha::varied),
          picture({8, 48}),
          picture({8, 48}, Alpha::opaque, "cube 1"),
          picture({16, 16}, Alpha::opaque, "proceduretype cycle\nnumx 2\nnumy 2"),
          random_stored({Kind::tpc, dxt5, {8, 8}, 0, Layout::cube}),
          random_stored({Kind::tpc, dxt1, {8, 8}, 0, Layout::flipbook}),
          random_stored({Kind::dds, dxt1, {16, 8}, 2}),
          random_stored({Kind::dds, rgba, {6, 10}}),
          random_stored({Kind::bioware_dds, dxt5}),
          random_stored({Kind::tga, rgb}),
          random_stored({Kind::three_df, ap88})};
}

void expect_headers_foretell(const Texture& input, const std::string& options, const ConvertContext& context) {
  OutputSpec spec;
  const Finding foretold = refusal_of([&] { spec = from_headers(input, options, context); });
  Converted output;
  const Finding refused = refusal_of([&] { output = convert(input, options_of(options), context); });
  ASSERT_EQ(foretold.code, refused.code);
  if (!refused.code.empty()) return;
  EXPECT_EQ(std::tie(spec.kind, spec.size, spec.levels, spec.layers, spec.layout),
            std::tie(output.info.kind, output.info.size, output.info.levels, output.info.layers, output.info.layout));
  EXPECT_LE(spec.least_file_bytes, output.file.size());
}

TEST(Deciding, HeadersForetellTheShapeOfTheOutputOrItsRefusal) {
  const std::vector<Texture> textures = assorted_textures();
  for (const char* options : {"", "--to png", "--to tga --flip", "--to tpc", "--to dds --mips 2", "--to bioware-dds",
                              "--to 3df", "--game kotor", "--game nwnee", "--game voodoo", "--to tpc --format rgba",
                              "--to dds --level 1", "--to tga --layer 3", "--to tpc --resize 4x24", "--max-size 4"}) {
    for (std::size_t index = 0; index < textures.size(); ++index) {
      SCOPED_TRACE(std::string(options) + " on texture " + std::to_string(index));
      expect_headers_foretell(textures[index], options, {});
      expect_headers_foretell(textures.front(), options, {.like = textures[index]});
    }
  }
}

TEST(Deciding, TheLeastSizeOfAnOutputIsThatOfItsSmallestFormat) {
  const TextureInfo huge{.kind = Kind::dds, .format = rgba, .size = {16384, 16384}};
  EXPECT_EQ(decide_from_headers(huge, nullptr, options_of("--to bioware-dds"), {}).least_file_bytes, 128U << 20);
  EXPECT_EQ(decide_from_headers(huge, nullptr, options_of("--to tpc --format rgba"), {}).least_file_bytes, 1U << 30);
}

TEST(Deciding, EachPropertyHasItsReason) {
  const Reasons for_game = from_headers(picture({12, 12}, Alpha::opaque, "mipmap 0"), "--game kotor").reasons;
  EXPECT_EQ(std::tie(for_game.kind, for_game.format, for_game.size, for_game.levels, for_game.alpha_mean),
            std::tuple(Reason::game, Reason::texels, Reason::game, Reason::txi, Reason::texels));

  const Texture original = random_stored({.kind = Kind::tpc, .format = dxt5, .txi = "decal 1"});
  const Reasons like = from_headers(picture({32, 32}), "--max-size 8", {.like = original}).reasons;
  EXPECT_EQ(std::tie(like.kind, like.format, like.size, like.levels, like.txi),
            std::tuple(Reason::original, Reason::original, Reason::option, Reason::original, Reason::original));

  const Reasons cube = from_headers(picture({8, 48}, Alpha::opaque, "cube 1"), "", {.extension = "tpc"}).reasons;
  EXPECT_EQ(std::tie(cube.kind, cube.layout, cube.row_order),
            std::tuple(Reason::destination, Reason::txi, Reason::kind));
}

}  // namespace
}  // namespace retrotex::testing
