#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

#include "retrotex.h"

// Through the shared library and its header alone. tests/packaging/check_c_api.py compares it with the program.

namespace {

using Data = std::vector<std::uint8_t>;
template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;
using Settings = std::initializer_list<std::pair<const char*, const char*>>;

retrotex_bytes view_of(const Data& data) {
  return {data.data(), data.size()};
}

retrotex_bytes view_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

Data copy_of(retrotex_bytes bytes) {
  return {bytes.data, bytes.data + bytes.size};
}

/// Calls a function that makes an object, which must succeed.
template <class Object, class Function, class... Arguments>
Owned<Object> made(void (*release)(Object*), Function function, Arguments... arguments) {
  Object* object = nullptr;
  retrotex_error* error = nullptr;
  if (function(arguments..., &object, &error) != RETROTEX_OK) throw std::runtime_error(error->finding.message);
  return {object, release};
}

/// The result, the code and the message of a call that must fail.
template <class Function, class... Arguments>
std::string failure_of(Function function, Arguments... arguments) {
  retrotex_error* error = nullptr;
  const retrotex_result result = function(arguments..., &error);
  EXPECT_EQ(function(arguments..., nullptr), result);
  const Owned<retrotex_error> owned(error, retrotex_error_free);
  if (!owned) return "no failure";
  return std::to_string(result) + " [" + error->finding.code + "] " + error->finding.message;
}

Owned<retrotex_options> options_of(Settings settings) {
  auto options = made(retrotex_options_free, retrotex_options_new);
  for (const auto& [name, value] : settings) {
    EXPECT_EQ(retrotex_options_set(options.get(), name, value, nullptr), RETROTEX_OK) << name;
  }
  return options;
}

Owned<retrotex_texture> opened(const retrotex_file& file, Settings settings = {}) {
  return made(retrotex_texture_free, retrotex_open, &file, options_of(settings).get());
}

Owned<retrotex_texture> picture(const Data& rgba, std::uint32_t width, const char* name = nullptr,
                                std::string_view txi = {}) {
  const retrotex_file texels{view_of(rgba), name, view_of(txi)};
  return made(retrotex_texture_free, retrotex_open_rgba, &texels, width,
              static_cast<std::uint32_t>(rgba.size() / 4 / width));
}

Owned<retrotex_output> converted(const Owned<retrotex_texture>& texture, const Owned<retrotex_options>& options) {
  return made(retrotex_output_free, retrotex_convert, texture.get(), options.get());
}

Data decoded(const Owned<retrotex_texture>& texture) {
  const retrotex_info* info = retrotex_texture_info(texture.get());
  Data rgba(std::size_t{info->width} * info->height * 4);
  EXPECT_EQ(retrotex_texture_decode(texture.get(), 0, 0, rgba.data(), rgba.size(), nullptr), RETROTEX_OK);
  return rgba;
}

Data ramp(std::size_t texels = 32) {
  Data rgba(texels * 4);
  std::iota(rgba.begin(), rgba.end(), 1);
  return rgba;
}

Data ramp_file(Settings settings, std::string_view txi = {}) {
  return copy_of(converted(picture(ramp(), 8, nullptr, txi), options_of(settings))->file);
}

TEST(CApi, ATextureOutlivesTheBytesThatItWasReadFrom) {
  Data file = ramp_file({{"to", "tpc"}, {"format", "rgba"}});
  const Data original = file;
  const auto texture = opened({view_of(file)});
  std::ranges::fill(file, 0);
  EXPECT_EQ(decoded(texture), ramp());

  retrotex_surface surface{};
  ASSERT_EQ(retrotex_texture_surface(texture.get(), 0, 1, &surface, nullptr), RETROTEX_OK);
  EXPECT_EQ(std::pair(surface.width, surface.height), std::pair(4U, 2U));
  EXPECT_EQ(copy_of(surface.stored), Data(original.begin() + 256, original.begin() + 288));
}

TEST(CApi, DescribingGivesTheHeaderAndTheTxiThatTheGameWouldUse) {
  Data file = ramp_file({{"to", "tpc"}, {"format", "dxt5"}, {"alpha-mean", "0.25"}}, "Blending additive\n");
  const retrotex_file alone{view_of(file)};
  const retrotex_file with_txi{view_of(file), "a.tpc", view_of("decal 1\nDECAL 0 x")};
  const auto info = made(retrotex_info_free, retrotex_describe, &alone, nullptr);
  const auto overridden = made(retrotex_info_free, retrotex_describe, &with_txi, nullptr);
  file = Data();

  EXPECT_EQ(std::string(info->kind) + info->format + info->layout + info->row_order, "tpcdxt5plainbottom-first");
  EXPECT_EQ((std::vector{info->width, info->height, info->levels, info->layers}), (std::vector{8U, 4U, 4U, 1U}));
  EXPECT_EQ(*info->alpha_mean, 0.25F);
  EXPECT_EQ(info->loose_txi.data, nullptr);
  const auto value_of = [](const Owned<retrotex_info>& described, const char* word) {
    const char* value = "untouched";
    EXPECT_EQ(retrotex_txi_value(described.get(), word, &value, nullptr), RETROTEX_OK);
    return value;
  };
  EXPECT_STREQ(value_of(info, "blending"), "additive");
  EXPECT_STREQ(value_of(overridden, "blending"), nullptr);
  EXPECT_STREQ(value_of(overridden, "decal"), "0");
}

TEST(CApi, EachCutOfAFileFailsCleanlyOrOpens) {
  const Data file = ramp_file({{"to", "tpc"}, {"format", "rgba"}});
  std::size_t failures = 0;
  for (std::size_t size = 0; size <= file.size(); ++size) {
    const Data cut(file.begin(), file.begin() + static_cast<std::ptrdiff_t>(size));
    const retrotex_file source{view_of(cut), "a.tpc"};
    retrotex_texture* texture = nullptr;
    retrotex_error* error = nullptr;
    const retrotex_result result = retrotex_open(&source, nullptr, &texture, &error);
    EXPECT_EQ(result, texture != nullptr ? RETROTEX_OK : RETROTEX_FAILED);
    EXPECT_EQ(texture == nullptr, error != nullptr && *error->finding.code != '\0');
    failures += result == RETROTEX_FAILED ? 1 : 0;
    retrotex_texture_free(texture);
    retrotex_error_free(error);
  }
  EXPECT_GE(failures, 256U);
  EXPECT_LE(failures, file.size());
}

TEST(CApi, AMistakeInACallIsBadUsage) {
  const auto options = options_of({});
  const auto texture = picture(ramp(), 8);
  EXPECT_EQ(failure_of(retrotex_options_set, options.get(), "prune", nullptr),
            "2 [] there is no option \"prune\" for a texture in memory");
  EXPECT_EQ(failure_of(retrotex_options_set, options.get(), "flip", "false"),
            "2 [] \"flip\" is a switch, so its value must be NULL");
  EXPECT_TRUE(failure_of(retrotex_options_set, options.get(), "to", nullptr).starts_with("2 [] --to takes one of"));
  EXPECT_TRUE(failure_of(retrotex_options_set, options.get(), "role", "wall").starts_with("2 [] there is no role"));
  EXPECT_EQ(failure_of(retrotex_options_set, nullptr, "to", "png"), "2 [] options must not be NULL");
  EXPECT_TRUE(failure_of(retrotex_options_set_texture, options.get(), "to", texture.get()).starts_with("2 []"));
  EXPECT_TRUE(failure_of(retrotex_convert, texture.get(), nullptr, nullptr).starts_with("2 []"));

  Data small(127, 7);
  EXPECT_EQ(failure_of(retrotex_texture_decode, texture.get(), 0, 0, small.data(), small.size()),
            "2 [] the texels take 128 bytes, not 127");
  EXPECT_EQ(small, Data(127, 7));
  retrotex_texture* result = texture.get();
  const retrotex_file nowhere{{nullptr, 5}};
  EXPECT_EQ(failure_of(retrotex_open, &nowhere, nullptr, &result), "2 [] content.data must not be NULL");
  EXPECT_EQ(result, nullptr);
  const retrotex_file none{};
  EXPECT_TRUE(failure_of(retrotex_open_rgba, &none, 1U << 31, 1U << 31, &result).starts_with("2 []"));
  EXPECT_TRUE(failure_of(retrotex_open_rgba, &none, 0, 0, &result).starts_with("1 [bad-size]"));
}

TEST(CApi, ASurfaceThatIsNotThereIsAFailure) {
  retrotex_surface surface{};
  EXPECT_EQ(failure_of(retrotex_texture_surface, picture(ramp(), 8).get(), 1, 0, &surface),
            "1 [no-such-surface] there is no layer 1: the last is 0");
}

TEST(CApi, TheNameGivesARoleAndTheOptionBeatsIt) {
  const auto icon = picture(ramp(), 8, "art/is_fire.png");
  EXPECT_STREQ(converted(icon, options_of({{"game", "nwn"}}))->extension, "tga");
  EXPECT_STREQ(converted(icon, options_of({{"game", "nwn"}, {"role", "surface"}}))->info->kind, "bioware-dds");
}

TEST(CApi, AnOriginalMayBeFreedOnceItIsAnOption) {
  const Data file = ramp_file({{"to", "3df"}, {"format", "argb4444"}});
  const auto options = options_of({});
  ASSERT_EQ(retrotex_options_set_texture(options.get(), "like", opened({view_of(file)}).get(), nullptr), RETROTEX_OK);
  const auto output = converted(picture(decoded(opened({view_of(file)})), 8), options);
  EXPECT_STREQ(output->method, "copied");
  EXPECT_EQ(copy_of(output->file), file);
}

TEST(CApi, APltIsMadeOfTwoPicturesAndTintedByAPalette) {
  const auto options = options_of({{"to", "plt"}});
  retrotex_options_set_texture(options.get(), "layers", picture({128, 0, 0, 255}, 1).get(), nullptr);
  const auto plt = opened({converted(picture({3, 3, 3, 255}, 1), options)->file});
  EXPECT_NE(converted(plt, options_of({{"to", "png"}}))->layers_picture.data, nullptr);

  const auto tinting = options_of({{"to", "png"}, {"colours", "hair=0"}});
  retrotex_options_set_texture(tinting.get(), "pal_hair01", picture(ramp(256), 256).get(), nullptr);
  const auto tinted = converted(plt, tinting);
  EXPECT_EQ(tinted->layers_picture.data, nullptr);
  EXPECT_EQ(decoded(opened({tinted->file})), (Data{13, 14, 15, 16}));
}

TEST(CApi, CheckingUsesTheNameAndTheGame) {
  const Data file = ramp_file({{"to", "tpc"}});
  const auto texture = opened({view_of(file), "a_name_that_is_too_long.tpc"});
  const auto finds_the_name = [&](Settings settings) {
    const auto findings = made(retrotex_findings_free, retrotex_check, texture.get(), options_of(settings).get());
    return std::any_of(findings->items, findings->items + findings->count, [](const retrotex_finding& finding) {
      return finding.code == std::string("long-name") && finding.severity == std::string("error");
    });
  };
  EXPECT_TRUE(finds_the_name({{"game", "kotor"}}));
  EXPECT_FALSE(finds_the_name({}));
}

TEST(CApi, ThreadsShareATextureAndGetTheSameBytes) {
  const auto texture = picture(ramp(4096), 64);
  const auto options = options_of({{"to", "dds"}});
  const Data expected = copy_of(converted(texture, options)->file);
  ASSERT_EQ(retrotex_options_set_threads(options.get(), 3, nullptr), RETROTEX_OK);
  const auto work = [&] { EXPECT_EQ(copy_of(converted(texture, options)->file), expected); };
  std::thread other(work);
  work();
  other.join();
}

}  // namespace
