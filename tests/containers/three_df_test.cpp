#include "containers/three_df.hpp"

#include "containers/reading.hpp"

#ifdef __linux__
#include <dlfcn.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#endif

namespace retrotex::testing {
namespace {

using namespace std::string_literals;

const std::string usual_header = "3df v1.1\nrgb565\nlod range: 1 4\naspect ratio: 2 1\n";
const Bytes texels = random_bytes(2 * (8 + 2 + 1));

Bytes file_with(const std::string& header, const Bytes& body = texels) {
  return joined({Bytes::copy_of(header), body});
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

Bytes header_variant(std::string_view from, std::string_view to) {
  return file_with(replaced(usual_header, from, to));
}

struct Variation {
  std::string from, to;
  std::string_view code;
};

const std::vector<Variation> variations{
    {"v1.1", "v9.9", ""},
    {"\n", "\r\n", "texus-rejects-header"},
    {"2 1\n", "2 1 \n", "texus-rejects-header"},
    {"rgb565", "RGB565", "texus-rejects-header"},
    {": ", ":", "unusual-header"},
    {": ", ":   ", "unusual-header"},
    {"1 4", "01 0x4", "unusual-header"},
    {"3df", "3Df", "glide-rejects-header"},
    {"lod range", "LOD RANGE", "glide-rejects-header"},
    {"1.1\n", "1.1\n\n", "glide-rejects-header"},
    {"rgb565\n", "rgb565 ", "glide-rejects-header"},
    {"1.1\n", "1.1\n# by me\n# 1998\n", "glide-rejects-header"},
    {"rgb565", "color format: rgb565", "glide-rejects-header"},
    {"range:", "range:" + std::string(60, ' '), "glide-rejects-header"},
    {"v1.1", "v1.1.100", "glide-rejects-header"},
};

TEST(ThreeDf, ReadsBigEndianTexelsFromTheTop) {
  const Texture texture =
      Texture::read(Bytes::copy_of("3df v1.1\nrgb565\nlod range: 2 2\naspect ratio: 1 2\n\x49\xE4\xF8\0"s));
  EXPECT_EQ(texture.info().size, (Size{1, 2}));
  EXPECT_EQ(texture.decode().at(0, 0), (Rgba{74, 60, 33, 255}));
  EXPECT_EQ(texture.decode().at(0, 1), red);
}

TEST(ThreeDf, EveryHeaderVariationGivesTheSameTexelsAndSalvageMendsIt) {
  const TextureData usual = read_checked(file_with(usual_header));
  for (const Variation& variation : variations) {
    SCOPED_TRACE(variation.to);
    const Bytes file = header_variant(variation.from, variation.to);
    const TextureData texture = read_checked(file);
    EXPECT_EQ(texture.surfaces, usual.surfaces);
    EXPECT_EQ(texture.file, file);
    EXPECT_EQ(texture.info.findings.empty() ? "" : texture.info.findings[0].code, variation.code);
    EXPECT_EQ(read_checked(file, salvage).file.empty(), variation.code.ends_with("rejects-header"));
    EXPECT_EQ(codes_of(three_df_container.write(texture, {.model_file = file})), Codes{});
  }
}

TEST(ThreeDf, TrueIsAnotherNameForArgb8888) {
  const TextureData texture = read_checked(file_with(replaced(usual_header, "rgb565", "true"), random_bytes(44)));
  EXPECT_EQ(texture.info.format, PixelFormat::argb8888);
  EXPECT_EQ(codes_of(texture.info), Codes{"glide-rejects-header"});
}

TEST(ThreeDf, ALeadingZeroMeansOctal) {
  EXPECT_EQ(read_checked(file_with(replaced(usual_header, "1 4", "010 010"), random_bytes(64))).info.size,
            (Size{8, 4}));
}

TEST(ThreeDf, SizesThatGlideGetsWrongAreReadWithAWarning) {
  const TextureData narrow =
      read_checked(file_with("3df v1.1\ni8\nlod range: 1 2\naspect ratio: 8 1\n", random_bytes(3)));
  EXPECT_EQ(narrow.info.size, (Size{2, 1}));
  EXPECT_EQ(codes_of(narrow.info), Codes{"glide-rejects-header"});
  EXPECT_EQ(codes_of(random_file({Kind::three_df, PixelFormat::i8, {4096, 512}, 1})), Codes{"glide-rejects-header"});
}

TEST(ThreeDf, NonsenseHeadersAreRefused) {
  EXPECT_TRUE(is_refused(header_variant("rgb565", "rgb\x1B"), "bad-header", "\"rgb?\""));
  EXPECT_TRUE(is_refused(header_variant("lod", "mip"), "bad-header", "lod range:"));
  for (const char* range : {"4 1", "1 3", "0 4", "1 -4", "1 four", "1 99999999999"}) {
    EXPECT_TRUE(is_refused(header_variant("1 4", range), "bad-header")) << range;
  }
  for (const char* aspect : {"2 2", "16 1", "3 1", "0 1", "2 1 x"}) {
    EXPECT_TRUE(is_refused(header_variant("2 1", aspect), "bad-header")) << aspect;
  }
  EXPECT_TRUE(is_refused(header_variant("1 4", "1 32768"), "over-limit", "16384"));
  EXPECT_TRUE(is_refused(header_variant("rgb565", std::string(5000, ' ') + "rgb565"), "over-limit", "4096"));
  EXPECT_TRUE(is_refused(Bytes::copy_of("3df v1.1\nrgb565\nlod ra"), "truncated"));
}

TEST(ThreeDf, Voodoo5FormatsAreRefusedByName) {
  for (const char* name : {"fxt1", "fxt1_alpha", "dxt3", "p6666", "yuyv422", "uyvy22", "ayuv444"}) {
    EXPECT_TRUE(is_refused(header_variant("rgb565", name), "unsupported-format", name));
  }
}

TEST(ThreeDf, TrailingBytesAreNoted) {
  EXPECT_EQ(codes_of(with_suffix(file_with(usual_header), "end")), Codes{"trailing-bytes"});
}

TEST(ThreeDf, AnyShortFileIsRefusedAndSalvageGivesItsWholeLevels) {
  const Bytes cut = without_last(file_with(usual_header, with_text(texels, 0, "\x1A")), 1);
  EXPECT_TRUE(is_refused(cut, "missing-pixels", "1 are missing"));
  const TextureData salvaged = read_checked(cut, salvage);
  EXPECT_EQ(salvaged.info.levels, 2U);
  EXPECT_EQ(codes_of(salvaged.info), Codes{"salvaged"});
  EXPECT_TRUE(salvaged.file.empty());
}

TEST(ThreeDf, TextModeStrippingIsNamed) {
  const std::string sound(random_file({Kind::three_df, PixelFormat::p8, {64, 64}}).text());
  const Bytes stripped = Bytes::copy_of(replaced(replaced(replaced(sound, "\x1A", ""), "\r\n", "\n"), "\r", "\n"));
  EXPECT_TRUE(is_refused(stripped, "text-mode-stripping", "text mode"));
  EXPECT_TRUE(is_refused(prefix_of(stripped, 2000), "missing-pixels"));
  EXPECT_EQ(read_checked(stripped, salvage).info.size, (Size{64, 64}));
}

TEST(ThreeDf, TextModeExpansionIsUndone) {
  // The table's first bytes hold a CR LF of their own.
  const Bytes sound = with_text(random_file({Kind::three_df, PixelFormat::ap88, {64, 64}}), 49, "\r\n");
  const Bytes expanded = Bytes::copy_of(replaced(std::string(sound.text()), "\n", "\r\n"));
  const TextureData texture = read_checked(expanded);
  EXPECT_EQ(file_of(texture), sound);
  EXPECT_EQ(codes_of(texture.info), (Codes{"texus-rejects-header", "text-mode-expansion"}));
  EXPECT_EQ(texture.file, expanded);

  // A converter that leaves CR LF pairs alone has made them ambiguous.
  EXPECT_TRUE(is_refused(Bytes::copy_of(replaced(std::string(expanded.text()), "\r\r\n", "\r\n")), "missing-pixels"));
}

TEST(ThreeDf, ASoundFileWithACrLfHeaderKeepsItsTexels) {
  const Bytes body = with_text(texels, 0, "\r\n.\n");
  for (const char* trailer : {"", "\r\n\r\n"}) {
    const Bytes file = with_suffix(file_with(replaced(usual_header, "\n", "\r\n"), body), trailer);
    EXPECT_EQ(read_checked(file).surface(0, 0), body.slice(0, 16));
  }
}

TEST(ThreeDf, NccWordsOutOfRangeAreReported) {
  const Bytes file = random_file({Kind::three_df, PixelFormat::yiq, {1, 1}});
  const std::size_t table = file.size() - 81;
  EXPECT_EQ(codes_of(with_text(file, table + 32, "\xFF\0"s)), Codes{});
  EXPECT_EQ(codes_of(with_text(file, table + 32, "\x01\xF0")), Codes{"ncc-out-of-range"});
  EXPECT_EQ(codes_of(with_text(file, table + 30, "\xFF\xFF")), Codes{"ncc-out-of-range"});
}

TEST(ThreeDf, SwappingTheAspectGivesAFileWithTheOtherRatio) {
  const TextureData texture = read_checked(file_with(usual_header), {.swap_aspect = true});
  EXPECT_EQ(codes_of(texture.info), Codes{"aspect-swapped"});
  EXPECT_TRUE(texture.file.empty());
  EXPECT_EQ(file_of(texture), header_variant("2 1", "1 2"));
}

TEST(ThreeDf, TheModelFileGivesTheVersion) {
  const TextureData texture = read_checked(file_with(usual_header));
  const Bytes model = header_variant("v1.1", "v1.4");
  EXPECT_EQ(three_df_container.write(texture, {.model_file = model}), model);
}

TEST(ThreeDf, HoldsPowersOfTwoUpToARatioOfEight) {
  for (const Size size : {Size{1, 1}, {8, 1}, {256, 2048}}) EXPECT_TRUE(three_df_holds(size));
  for (const Size size : {Size{0, 0}, {16, 1}, {12, 12}, {4096, 4096}}) EXPECT_FALSE(three_df_holds(size));
}

#ifdef __linux__

// 3dfx's own loader, which runs without a card.
class Glide : public ::testing::Test {
 protected:
  struct Loaded {
    std::uint32_t width, height;
    int small_lod, large_lod, aspect, format;
    union {
      std::uint32_t palette[256];
      struct {
        std::uint8_t y[16];
        std::int16_t iq[24];
      } ncc;
    } table;
    void* texels;
    std::uint32_t size_bytes;
  };

  void SetUp() override {
    library_ = dlopen("/usr/lib/glide3/libglide3_h5.so.3.10.0", RTLD_LAZY);
    if (library_ == nullptr) GTEST_SKIP() << "Debian's libglide3 is not installed";
  }
  void TearDown() override { std::filesystem::remove(path_); }

  bool call(const char* function, const Bytes& file, Loaded& loaded) const {
    std::ofstream(path_, std::ios::binary) << file.text();
    return reinterpret_cast<int (*)(const char*, Loaded*)>(dlsym(library_, function))(path_.c_str(), &loaded) != 0;
  }

  static void expect_same_table(const Loaded& loaded, const ColourTable& table) {
    for (int index = 0; index < 256; ++index) {
      const auto channel = [&](int number) {
        if (table.storage == Storage::palette)
          return static_cast<std::uint8_t>(loaded.table.palette[index] >> (16 - 8 * number));
        const auto nine_bits = [&](int word) {
          return ((loaded.table.ncc.iq[3 * word + number] & 0x1FF) ^ 0x100) - 0x100;
        };
        const int sum = loaded.table.ncc.y[index >> 4] + nine_bits(index >> 2 & 3) + nine_bits(4 + (index & 3));
        return static_cast<std::uint8_t>(std::clamp(sum, 0, 255));
      };
      ASSERT_EQ((Rgba{channel(0), channel(1), channel(2), 255}), table.colours.at(index));
    }
  }

  void expect_loads(const TextureData& texture, int format_id) const {
    const Bytes file = file_of(texture);
    Loaded loaded{};
    ASSERT_TRUE(call("gu3dfGetInfo", file, loaded));
    ASSERT_EQ(loaded.size_bytes, texture.info.memory_bytes);
    std::vector<std::uint8_t> memory(loaded.size_bytes);
    loaded.texels = memory.data();
    ASSERT_TRUE(call("gu3dfLoad", file, loaded));
    EXPECT_EQ((Size{loaded.width, loaded.height}), texture.info.size);
    EXPECT_EQ(loaded.large_lod - loaded.small_lod + 1, static_cast<int>(texture.info.levels));
    EXPECT_EQ(loaded.format, format_id);
    if (texture.encoding.table) expect_same_table(loaded, *texture.encoding.table);

    // Glide leaves each texel in the processor's byte order.
    std::vector<std::uint8_t> expected;
    for (const Bytes& surface : texture.surfaces)
      expected.insert(expected.end(), surface.span().begin(), surface.span().end());
    const auto unit = static_cast<std::ptrdiff_t>(texture.encoding.unit_bytes());
    for (auto texel = expected.begin(); texel != expected.end(); texel += unit) std::reverse(texel, texel + unit);
    EXPECT_EQ(memory, expected);
  }

 private:
  void* library_ = nullptr;
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("retrotex-" + std::to_string(getpid()) + ".3df");
};

TEST_F(Glide, LoadsEveryFormatAndAspectThatWeWrite) {
  const std::vector<int> format_ids{0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, 14, 18};
  ASSERT_EQ(three_df_container.formats.size(), format_ids.size());
  for (std::size_t row = 0; row < format_ids.size(); ++row) {
    for (const Size size : {Size{32, 4}, {32, 8}, {32, 16}, {32, 32}, {16, 32}, {8, 32}, {4, 32}}) {
      for (const std::uint32_t levels : {0U, 2U}) {
        const TextureData texture = random_texture({Kind::three_df, three_df_container.formats[row], size, levels});
        SCOPED_TRACE(summary_of(texture.info));
        expect_loads(texture, format_ids[row]);
      }
    }
  }
  expect_loads(random_texture({Kind::three_df, PixelFormat::i8, {2048, 256}}), 3);
}

TEST_F(Glide, RefusesJustTheHeadersThatWeSayItDoes) {
  for (const Variation& variation : variations) {
    // These overrun a buffer in the loader.
    if (variation.to.size() > 50 || variation.to == "v1.1.100") continue;
    Loaded loaded{};
    EXPECT_EQ(call("gu3dfGetInfo", header_variant(variation.from, variation.to), loaded),
              variation.code != "glide-rejects-header")
        << variation.to;
  }
}

#endif

}  // namespace
}  // namespace retrotex::testing
