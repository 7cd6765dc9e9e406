#include "convert/converting.hpp"
#include "retrotex/inspect.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;

const ConvertContext icon{.role = Role::interface_art};
const ConvertContext portrait{.role = Role::portrait};
const ConvertContext palette{.role = Role::palette};
const ConvertContext normal_map{.role = Role::normal};
constexpr Rgba flat_normal{128, 128, 255, 255};

Texture as_tga(const Texture& texture) {
  return converted(texture, "--to tga").texture;
}

Texture top_first_tga(const Image& image) {
  const Output upside_down = converted(picture(image), "--to tga --flip");
  return Texture::read(with_field(upside_down.file, 17, upside_down.file.span()[17] | 0x20U, 1), {.name = "a.tga"});
}

std::vector<std::string_view> warnings_of(const Texture& texture, Game game) {
  std::vector<std::string_view> codes;
  for (const Finding& finding : check_texture(texture, game)) {
    if (finding.severity != Severity::note) codes.push_back(finding.code);
  }
  return codes;
}

TEST(Roles, InterfaceArtIsATgaWithItsOwnTexels) {
  const Texture banner = picture({30, 9}, Alpha::varied);
  for (const std::string game : {"kotor", "kotor2", "nwn", "nwnee"}) {
    const Output output = converted(banner, "--game " + game, icon);
    EXPECT_EQ(output.info.kind, Kind::tga);
    EXPECT_EQ(output.texture.decode(), banner.decode());
    EXPECT_EQ(output.uncompressed_because, "interface art");
    EXPECT_EQ(target_kind(banner.info(), nullptr, options_of("--game " + game), icon), Kind::tga);
  }
  EXPECT_EQ(converted(picture({8, 8}), "--game voodoo", icon).info.kind, Kind::three_df);
  EXPECT_EQ(converted(picture({8, 8}), "--to tpc", icon).info.format, dxt1);
}

TEST(Roles, OptionsForTheOtherTexturesLeaveInterfaceArtAlone) {
  const Texture art = picture({30, 9}, Alpha::varied);
  const Output output =
      converted(art, "--game kotor --max-size 8 --mips all --gamma 2.2 --alpha cutout --alpha-mean 1", icon);
  EXPECT_EQ(output.texture.decode(), art.decode());
}

TEST(Roles, InterfaceArtThatTheGameLoadsRightStaysAsItIs) {
  const Texture odd_tga = converted(picture({30, 9}), "--to tga --format rgb");
  EXPECT_EQ(converted(odd_tga, "--game nwnee", icon).file, odd_tga.data().file);
  EXPECT_EQ(converted(odd_tga, "--game kotor", icon).info.format, rgba);
  const Texture tpc = random_stored({.format = dxt5});
  EXPECT_EQ(converted(tpc, "--game kotor", icon).file, tpc.data().file);
  EXPECT_EQ(converted(tpc, "--game nwn", icon).info.kind, Kind::tga);
  const Texture dds = random_stored({.kind = Kind::bioware_dds});
  EXPECT_EQ(converted(dds, "--game nwnee", icon).file, dds.data().file);
  EXPECT_EQ(converted(dds, "--game nwnee", {.role = Role::interface_art, .is_icon_or_cursor = true}).info.kind,
            Kind::tga);
}

TEST(Roles, WhatTheUserNamesBeatsARole) {
  const Texture art = picture({16, 16});
  EXPECT_EQ(converted(art, "--game nwnee --to dds", icon).info.format, dxt1);
  EXPECT_EQ(converted(art, "--game nwnee --format dxt5", icon).info.format, dxt5);
  EXPECT_EQ(converted(art, "--game kotor", {.role = Role::interface_art, .extension = "tpc"}).info.format, dxt1);
  EXPECT_EQ(converted(art, "--game kotor", {.like = random_stored({}), .role = Role::interface_art}).info.kind,
            Kind::tpc);
  const Output resized = converted(art, "--game nwn --resize 10x12", icon);
  EXPECT_EQ(resized.info.kind, Kind::tga);
  EXPECT_EQ(resized.info.size, (Size{10, 12}));
}

TEST(Roles, APaletteIsNeverResizedOrCompressed) {
  const Texture colours = picture({32, 22}, Alpha::varied);
  for (const std::string options :
       {"", "--to dds", "--format dxt5", "--resize 16x16", "--resize auto", "--max-size 8"}) {
    const Output output = converted(colours, "--game nwnee " + options, palette);
    EXPECT_EQ(output.info.kind, Kind::tga) << options;
    EXPECT_EQ(output.texture.decode(), colours.decode()) << options;
  }
  const ConvertContext like_a_dds{.like = random_stored({.kind = Kind::bioware_dds}), .role = Role::palette};
  EXPECT_EQ(converted(colours, "--game nwn", like_a_dds).texture.decode(), colours.decode());
  EXPECT_EQ(refusal(colours, "--game nwn", {.role = Role::palette, .extension = "dds"}).code, "palette-needs-tga");
}

TEST(Roles, AnNwnPortraitIsPaddedBelowToItsCanvas) {
  const Image face = natural_picture({32, 50});
  for (const std::string options : {"--game nwn", "--game nwnee --to dds"}) {
    const Output output = converted(picture(face), options, portrait);
    ASSERT_EQ(output.info.size, (Size{32, 64}));
    EXPECT_TRUE(output.tells("portrait-padded"));
    EXPECT_EQ(output.texture.decode().at(5, 60), (Rgba{0, 0, 0, 255}));
  }
  const Image padded = converted(as_tga(picture(face)), "--game nwnee", portrait).texture.decode();
  EXPECT_EQ(Image::copy_of(padded.view().rows(0, 50)), face);
  EXPECT_EQ(converted(picture(face), "--game kotor", portrait).info.size, face.size());
  EXPECT_EQ(converted(picture({32, 64}), "--game nwn", portrait).info.size, (Size{32, 64}));
}

TEST(Roles, KotorGetsNormalMapsUncompressed) {
  const Output from_picture = converted(picture(Image({8, 8}, flat_normal)), "--game kotor", normal_map);
  EXPECT_EQ(from_picture.info.format, rgba);
  EXPECT_EQ(from_picture.uncompressed_because, "normal map");
  EXPECT_EQ(converted(random_stored({.format = dxt5, .txi = "isbumpmap 1"}), "--game kotor").info.format, rgba);
  EXPECT_EQ(converted(picture({8, 8}), "--game kotor --format dxt1", normal_map).info.format, dxt1);
}

TEST(Roles, NwneeGetsMapFormatsWithoutAnotherGenerationOfLoss) {
  EXPECT_EQ(converted(random_stored({.format = rgb}), "--game nwnee", normal_map).info.format, bc5);
  EXPECT_EQ(converted(picture({8, 8}, Alpha::varied), "--game nwnee", normal_map).info.format, bc5);
  EXPECT_EQ(converted(random_stored({}), "--game nwnee", normal_map).info.format, dxt1);
  const Texture heights = picture(Image({8, 8}, {90, 90, 90, 255}), "isbumpmap 1");
  EXPECT_EQ(converted(heights, "--game nwnee", normal_map).info.format, dxt1);
  const Texture grey_map = converted(heights, "--to tga --format grey");
  EXPECT_EQ(converted(grey_map, "--game nwnee", {.role = Role::scalar, .keeps_kind = true}).info.format, rgb);
}

TEST(Roles, ALightmapDoesNotWrapWhenItIsFiltered) {
  const Texture map = picture(red_over_blue({16, 16}));
  const std::string options = "--game kotor --format rgba --mip-filter lanczos";
  EXPECT_EQ(converted(map, options, {.role = Role::lightmap}).texture.decode(0, 1).at(0, 0), red);
  EXPECT_NE(converted(map, options).texture.decode(0, 1).at(0, 0), red);
}

TEST(Roles, ATwinKeepsItsKind) {
  const Texture twin = as_tga(picture({16, 16}));
  const Output output = converted(twin, "--game nwn --format dxt1 --mips all", {.keeps_kind = true});
  EXPECT_EQ(output.file, twin.data().file);
  EXPECT_EQ(converted(twin, "--game nwn --max-size 8", {.keeps_kind = true}).info.size, (Size{8, 8}));
  const Texture old_dds = random_stored({.kind = Kind::bioware_dds});
  EXPECT_EQ(converted(old_dds, "--game nwnee", {.keeps_kind = true}).file, old_dds.data().file);
}

TEST(Games, Bc5GainsItsZInAnyOtherTextureButNotInAnExport) {
  const Texture bc5_map = converted(picture(Image({4, 4}, flat_normal)), "--to dds --format bc5");
  for (const char* options : {"--game kotor", "--to tpc", "--game nwnee --to tga", "--to 3df"}) {
    EXPECT_EQ(converted(bc5_map, options).texture.decode().at(1, 1), flat_normal) << options;
  }
  const Output exported = converted(bc5_map, "--to png");
  EXPECT_EQ(exported.texture.decode().at(1, 1).blue, 0);
  EXPECT_EQ(converted(exported, "--game kotor", normal_map).texture.decode().at(1, 1), flat_normal);
}

TEST(Games, AnOblongTpcStartsItsTxiWithAnEmptyLineOnce) {
  const Output output = converted(picture({8, 16}, Alpha::varied, "envmaptexture CM_Baremetal\n"), "--game kotor");
  EXPECT_EQ(output.txi(), "\r\nenvmaptexture CM_Baremetal\r\n");
  EXPECT_EQ(converted(output, "--game kotor").file, output.file);
}

TEST(Games, ATopFirstTgaIsRewrittenBottomRowFirst) {
  const Texture wall = top_first_tga(red_over_blue({8, 8}));
  for (const ConvertContext& context : {ConvertContext{.extension = "tga"}, icon, ConvertContext{.keeps_kind = true}}) {
    const Output output = converted(wall, "--game nwnee", context);
    EXPECT_EQ(output.info.row_order, RowOrder::bottom_first);
    EXPECT_EQ(output.texture.decode().at(0, 0), red);
  }
}

TEST(Games, AnOddRgbTpcGainsAlphaRatherThanBeingResized) {
  const Texture odd = random_stored({.format = rgb, .size = {12, 10}, .levels = 1});
  EXPECT_EQ(converted(odd, "--game kotor").texture.decode(), odd.decode());
}

TEST(Games, CheckAndConvertAgreeThatNwneeNeedsACompressedDds) {
  const Texture plain = random_stored({.kind = Kind::dds, .format = rgba});
  EXPECT_EQ(warnings_of(plain, Game::nwnee), std::vector<std::string_view>{"unlisted-format"});
  EXPECT_EQ(converted(plain, "--game nwnee").info.format, dxt5);
}

TEST(Games, NoOutputOfAnyRoleDrawsAWarningFromCheck) {
  const std::vector<Texture> inputs{picture({12, 10}),
                                    picture({4, 16}, Alpha::holes,
                                            "\xEF\xBB\xBF"
                                            "decal 1\rblending punchthrough\r"),
                                    top_first_tga(natural_picture({16, 25})),
                                    random_stored({.kind = Kind::three_df, .format = p8}),
                                    random_stored({.kind = Kind::dds, .format = dxt3, .size = {12, 12}, .levels = 2}),
                                    random_stored({.kind = Kind::dds, .format = grey}),
                                    random_stored({.kind = Kind::dds, .layout = Layout::cube}),
                                    random_stored({.kind = Kind::bioware_dds, .levels = 1}),
                                    random_stored({.format = dxt5, .size = {16, 4}, .txi = "isbumpmap 1"}),
                                    random_stored({.layout = Layout::cube, .txi = "mipmap 0"})};
  for (const Game game : {Game::kotor, Game::nwn, Game::nwnee}) {
    for (const Role role : {Role::surface, Role::normal, Role::scalar, Role::lightmap, Role::interface_art,
                            Role::portrait, Role::palette}) {
      for (std::size_t index = 0; index < inputs.size(); ++index) {
        const Output output = converted(inputs[index], std::string("--game ").append(name_of(game)), {.role = role});
        EXPECT_EQ(warnings_of(output, game), std::vector<std::string_view>())
            << name_of(game) << ' ' << name_of(role) << ' ' << index;
      }
    }
  }
}

TEST(Exports, SayWhenAlphaIsAReflectionMask) {
  const Texture armour = random_stored({.format = dxt5, .txi = "envmaptexture CM_Baremetal"});
  EXPECT_TRUE(converted(armour, "--to png").tells("alpha-is-reflection"));
  EXPECT_FALSE(converted(armour, "--to png --alpha drop").tells("alpha-is-reflection"));
  EXPECT_TRUE(reflection_mask_note(armour.info()));
  EXPECT_FALSE(reflection_mask_note(random_stored({.format = dxt5}).info()));
  EXPECT_FALSE(reflection_mask_note(random_stored({.txi = "envmaptexture CM_Baremetal"}).info()));
}

}  // namespace
}  // namespace retrotex::testing
