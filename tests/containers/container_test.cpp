#include "containers/reading.hpp"
#include "support/any_texture.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;

const std::vector<TextureSpec> small_textures{
    {Kind::three_df, yiq, {8, 4}},
    {Kind::three_df, ap88, {2, 4}},
    {Kind::bioware_dds, dxt5, {12, 8}},
    {Kind::dds, rgb, {5, 3}},
    {Kind::dds, dxt3, {6, 5}},
    {Kind::dds, dxt1, {8, 8}, 0, Layout::cube},
    {.format = dxt1, .size = {8, 4}, .txi = "decal 1"},
    {Kind::tpc, rgb, {2, 2}, 0, Layout::cube},
    {.format = rgba, .size = {4, 2}, .txi = "isbumpmap 1\r\n"},
    {Kind::tpc, dxt1, {8, 8}, 0, Layout::cube},
    {Kind::tpc, dxt5, {8, 8}, 0, Layout::flipbook},
};

// Whatever the bytes, reading gives surfaces of the right lengths or an error that says where.
void expect_result_or_located_error(const Bytes& file, const ReadOptions& options) {
  const Finding refusal = refusal_of([&] {
    const TextureData texture = read_checked(file, options);
    ASSERT_EQ(texture.surfaces.size(), std::size_t{texture.info.layers} * texture.info.levels);
    for (std::size_t index = 0; index < texture.surfaces.size(); ++index) {
      const Size size = texture.level_size(index % texture.info.levels);
      ASSERT_EQ(texture.surfaces[index].size(), surface_bytes(texture.encoding, size));
    }
  });
  EXPECT_TRUE(refusal.code.empty() || (refusal.offset && !refusal.remedy.empty())) << refusal.text();
}

ReadOptions named_as(Kind kind, bool salvaging) {
  return {.name = "a." + std::string(extension_of(kind)), .salvage = salvaging};
}

TEST(Containers, ReadingGivesBackWhatWasWritten) {
  expect_property(
      [] {
        const TextureData written = random_texture(any_spec());
        const Bytes file = file_of(written);
        const TextureData texture = read_checked(file);
        RC_ASSERT(summary_of(texture.info) == summary_of(written.info));
        RC_ASSERT(texture.surfaces == written.surfaces);
        RC_ASSERT(texture.encoding.decodes_like(written.encoding));
        RC_ASSERT(texture.info.findings.empty() || codes_of(texture.info) == Codes{"short-chain"});
        RC_ASSERT(texture.file == file);
      },
      3000);
}

TEST(Containers, EveryPrefixGivesAResultOrALocatedError) {
  for (const TextureSpec& spec : small_textures) {
    const Bytes file = random_file(spec);
    for (std::size_t length = 0; length < file.size(); ++length) {
      for (const bool salvaging : {false, true})
        expect_result_or_located_error(prefix_of(file, length), named_as(spec.kind, salvaging));
    }
  }
}

TEST(Containers, NoPrefixIsReadAsAnotherPictureWithoutSalvage) {
  for (const TextureSpec& spec : small_textures) {
    const TextureData whole = random_texture(spec);
    const Bytes file = file_of(whole);
    for (std::size_t length = 0; length < file.size(); ++length) {
      refusal_of([&] {
        const TextureData part = read_texture(prefix_of(file, length), {});
        EXPECT_EQ(part.surface(0, 0), whole.surface(0, 0)) << summary_of(whole.info) << " cut to " << length;
      });
    }
  }
}

TEST(Containers, ADamagedHeaderGivesAResultOrALocatedError) {
  expect_property(
      [] {
        const TextureSpec spec = any_spec();
        Bytes file = random_file(spec);
        for (std::uint32_t damage = any_number(1, 3); damage > 0; --damage) {
          const std::size_t offset = any_number(0, spec.kind == Kind::dds        ? 115
                                                   : spec.kind == Kind::three_df ? 45
                                                                                 : 15);
          file = with_field(file, offset % file.size(),
                            *rc::gen::element(0U, 1U, 2U, 4U, 12U, 255U, any_number(0, 255)), 1);
        }
        expect_result_or_located_error(file, named_as(spec.kind, any_number(0, 1) == 1));
      },
      3000);
}

TEST(Containers, SalvagePadsLevel0WithZerosAndSaysSo) {
  for (const Kind kind : {Kind::three_df, Kind::dds, Kind::bioware_dds, Kind::tpc}) {
    const TextureData whole = random_texture({kind, kind == Kind::three_df ? rgb565 : dxt5, {8, 8}, 1});
    const Bytes cut = without_last(file_of(whole), 40);
    EXPECT_TRUE(is_refused(cut, "missing-pixels", "--salvage"));
    const TextureData texture = read_checked(cut, salvage);
    EXPECT_EQ(texture.surface(0, 0), with_suffix(without_last(whole.surface(0, 0), 40), std::string(40, '\0')));
    EXPECT_TRUE(has_finding(texture.info.findings, "salvaged"));
    EXPECT_TRUE(texture.file.empty());
    EXPECT_EQ(read_checked(file_of(whole), salvage).file, file_of(whole));
  }
}

TEST(Containers, SalvageNeverMakesAHugePictureOfATinyFile) {
  const Bytes file = with_field(with_field(random_file({Kind::bioware_dds}), 0, 16384), 4, 16384);
  EXPECT_TRUE(is_refused(file, "missing-pixels", "too little", salvage));
}

TEST(Containers, ReservedBytesAreNotedAndCarryOverFromAModel) {
  for (const auto& [kind, offset] : {std::pair{Kind::bioware_dds, 9}, {Kind::dds, 73}, {Kind::tpc, 125}}) {
    const Bytes file = with_text(random_file({kind}), offset, "abc");
    const TextureData texture = read_checked(file);
    EXPECT_EQ(codes_of(texture.info), Codes{"reserved-bytes"});
    EXPECT_EQ(container_of(kind).write(texture, {.model_file = file}), file);
    EXPECT_EQ(file_of(texture), random_file({kind}));
  }
}

TEST(Containers, DescribingReadsLittleOfALargeFile) {
  struct CountingSource final : ByteSource {
    std::uint64_t size() const override { return file.size(); }
    Bytes read_inside(std::uint64_t offset, std::size_t size_bytes) const override {
      bytes_read += size_bytes;
      return file.slice(offset, size_bytes);
    }
    Bytes file;
    mutable std::size_t bytes_read = 0;
  };
  for (TextureSpec spec : small_textures) {
    spec.size = {256, 256};
    CountingSource source;
    source.file = random_file(spec);
    EXPECT_EQ(describe_texture(source, {}).file_bytes, source.size());
    EXPECT_LT(source.bytes_read, 5000U);
  }
}

TEST(Detection, ContentDecidesWhateverTheNameSays) {
  for (const Kind kind : {Kind::png, Kind::tga, Kind::three_df, Kind::dds, Kind::bioware_dds, Kind::tpc}) {
    EXPECT_EQ(container_of(kind).kind, kind);
    const Bytes file = random_file({kind, container_of(kind).formats.front()});
    for (const std::string extension : {"png", "tga", "3df", "dds", "tpc", "bak"}) {
      const TextureInfo info = read_texture(file, {.name = "a." + extension}).info;
      EXPECT_EQ(info.kind, kind);
      EXPECT_EQ(has_finding(info.findings, "wrong-extension"), extension != extension_of(kind) && extension != "bak");
    }
  }
}

TEST(Detection, TextThatStartsLikeAPictureHasNoSignature) {
  for (const char* text : {"BMW models, by year and by size", "P1 is the first player", "P3 2 go", "RIFF....WAVE"}) {
    EXPECT_FALSE(kind_by_signature(text)) << text;
  }
  EXPECT_EQ(kind_by_signature("P3 2 2 255 "), Kind::ppm);
}

TEST(Detection, OtherFilesAreRefusedAsWhatTheyAre) {
  const std::vector<std::pair<std::string, std::string_view>> cases{
      {"GIF89a", "GIF"},   {"8BPS", "PSD"},         {"....ftypheic", "HEIC"},
      {"TXSF 1.0", "TXS"}, {"MOD V1.0", "archive"}, {"PK\3\4", "archive"},
  };
  for (const auto& [start, title] : cases) {
    for (const char* name : {"a.png", "a.tga", "a.dds", "a.tpc", ""}) {
      EXPECT_TRUE(is_refused(with_text(random_bytes(200), 0, start), "not-a-texture", title, {.name = name}));
    }
  }
  EXPECT_TRUE(is_refused(random_bytes(200), "not-a-texture", "not a 3dfx texture", {.name = "raptor.3DF"}));
  EXPECT_TRUE(is_refused(random_bytes(200), "not-a-texture", "not a PNG", {.name = "a.png"}));
  EXPECT_TRUE(is_refused(random_bytes(200), "not-a-texture"));
  EXPECT_TRUE(is_refused({}, "empty-file", "empty", {.name = "a.3df"}));
}

TEST(Texture, SurfacesAreViewsOfTheFile) {
  const Bytes file = random_file({Kind::tpc, dxt1, {8, 2}});
  const Texture texture = Texture::read(file, {.loose_txi = Txi("decal 1")});
  EXPECT_EQ(texture.surface(0, 1).data(), file.data() + 128 + 16);
  EXPECT_EQ(texture.level_size(2), (Size{2, 1}));
  EXPECT_EQ(texture.info().txi(), Txi("decal 1"));
  EXPECT_TRUE(texture.colour_table().empty());
  EXPECT_EQ(refusal_of([&] { texture.surface(1, 0); }).code, "no-such-surface");
  EXPECT_EQ(refusal_of([&] { texture.decode(0, 4); }).code, "no-such-surface");
  EXPECT_EQ(refusal_of([&] { texture.level_size(40); }).code, "no-such-surface");
}

TEST(Texture, APaletteTextureDecodesThroughItsTable) {
  const Texture texture = Texture::read(random_file({Kind::three_df, p8}));
  ASSERT_EQ(texture.colour_table().size(), 256U);
  EXPECT_EQ(texture.decode().at(3, 0), texture.colour_table()[texture.surface().data()[3]]);
}

TEST(Texture, AnImageBecomesAPictureWithNoFile) {
  const Image image = noise_picture({3, 5});
  const Texture texture = Texture::from_image(image, Txi("cube 1"));
  EXPECT_EQ(summary_of(texture.info()), "png rgba plain top-first 3 5 1 1 1 1 60 -1.000000 ");
  EXPECT_EQ(texture.decode(), image);
  EXPECT_EQ(texture.info().txi(), Txi("cube 1"));
  EXPECT_TRUE(texture.data().file.empty());
  EXPECT_EQ(refusal_of([] { Texture::from_image(Image()); }).code, "bad-size");
}

}  // namespace
}  // namespace retrotex::testing
