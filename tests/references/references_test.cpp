#include "references/references.hpp"

#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <set>

#include "core/findings/reference.hpp"
#include "core/limits.hpp"
#include "support/models.hpp"
#include "support/project.hpp"

namespace retrotex::testing {
namespace {

using Names = std::multiset<std::string>;
using Engine = ModelBuilder::Engine;

constexpr FindingCode unreadable = reference_finding.code("references-unreadable");

// "name use", with a question mark if it is not required.
Names listed(const References& references) {
  constexpr std::array uses{"drawn",       "undrawn",  "lightmap", "normal",    "scalar",   "custom", "bump",
                            "environment", "material", "icon",     "interface", "portrait", "other"};
  Names names;
  for (const Reference& reference : references.names) {
    names.insert(reference.name + ' ' + uses.at(static_cast<std::size_t>(reference.use)) +
                 (reference.required ? "" : "?"));
  }
  return names;
}

Names names_in(const Bytes& file, std::string_view file_name) {
  const References references = read_references(file, file_name);
  EXPECT_TRUE(references.findings.empty()) << references.findings[0].message;
  return listed(references);
}

Names names_in(std::string_view text, std::string_view file_name) {
  return names_in(Bytes::copy_of(text), file_name);
}

std::string replaced(std::string_view text, char letter, std::string_view replacement) {
  std::string result;
  for (const char next : text) result += next == letter ? replacement : std::string_view(&next, 1);
  return result;
}

TEST(References, ATextModelNamesWhatItsMeshesEmittersAndLightsUse) {
  EXPECT_EQ(names_in("newmodel a\nsetsupermodel a b\n# bitmap old\n"
                     "node trimesh one\n bitmap Wall.TGA 02 - Default\n texture1 wall_n\n texture2 wall_s#x\n"
                     " materialname Stone\n verts 1\n  0 0 -1\nendnode\n"
                     "node trimesh two\n bitmap shadow\n texture1 shadow_n\n render 0\nendnode\n"
                     "node skin three\n bitmap NULL\n bitmap\n texture0 wall\nendnode\n"
                     "node aabb walk\n bitmap floor\n multimaterial 2\n  texture\n  bitmap grass\nendnode\n"
                     "node emmiter sparks\n render Normal\n texture fxpa_spark\n chunkname rock\nendnode\n"
                     "node light sun\n texturenames 9\n  flare1\n\n  flare2\nendnode\ndonemodel a\n",
                     "a.mdl"),
            (Names{"wall drawn", "wall_n normal", "wall_s scalar", "stone material", "shadow undrawn?",
                   "shadow_n normal?", "floor undrawn?", "fxpa_spark drawn", "flare1 drawn", "flare2 drawn"}));
}

TEST(References, ABodyPartNamesTheTextureOfItsOwnName) {
  EXPECT_EQ(names_in("newmodel x\n", "parts/PMH0_Chest001.MDL"), Names{"pmh0_chest001 drawn?"});
  EXPECT_EQ(names_in("newmodel x\n", "helm_012.mdl"), Names{"helm_012 drawn?"});
  EXPECT_EQ(names_in("newmodel x\n", "plc_chest001.mdl"), Names{});
}

TEST(References, ABinaryNwnModelNamesItsSlotsAndMaterial) {
  ModelBuilder model(Engine::nwn);
  model.mesh({"Wall", "wall_n", "wall_s", "stone"}).mesh({"shadow"}, false).mesh({"floor"}, true, 0x221);
  EXPECT_EQ(names_in(model.mesh({"NULL"}).emitter("spark").light("flare").finish(), "a.mdl"),
            (Names{"wall drawn", "wall_n normal", "wall_s scalar", "stone material", "shadow undrawn?",
                   "floor undrawn?", "spark drawn", "flare drawn"}));
}

TEST(References, AKotorModelNamesItsLightmaps) {
  for (const Engine engine : {Engine::kotor, Engine::kotor2, Engine::kotor_of_unknown_compiler}) {
    ModelBuilder model(engine);
    model.mesh({"Wall", "room_lm0"}).mesh({"shadow"}, false).emitter("spark").light("flare");
    EXPECT_EQ(names_in(model.finish(), "a.mdl"),
              (Names{"wall drawn", "room_lm0 lightmap", "shadow undrawn?", "spark drawn", "flare drawn"}));
  }
}

TEST(References, NodesThatLeadInCirclesAreReadOnce) {
  EXPECT_EQ(names_in(ModelBuilder(Engine::nwn).mesh({"a"}).loops(1).finish(), "a.mdl"), Names{"a drawn"});
  ModelBuilder tangled(Engine::kotor);
  tangled.mesh({"a"}).mesh({"b"}).loops(5000);
  EXPECT_TRUE(has_finding(read_references(tangled.finish(), "a.mdl").findings, unreadable));
}

TEST(References, ADamagedFileIsAFindingAndKeepsTheNamesReadSoFar) {
  const References cut = read_references(Bytes::copy_of("node trimesh a\nbitmap wall\nverts 9\n0 0"), "a.mdl");
  EXPECT_EQ(listed(cut), Names{"wall drawn"});
  EXPECT_TRUE(has_finding(cut.findings, unreadable));

  const Bytes model = ModelBuilder(Engine::kotor).mesh({"a"}).finish();
  for (std::size_t size_bytes = 0; size_bytes < model.size(); ++size_bytes) {
    EXPECT_TRUE(has_finding(read_references(model.slice(0, size_bytes), "a.mdl").findings, unreadable)) << size_bytes;
  }
  for (const char* name : {"a.mdl", "a.set", "a.2da"}) {
    EXPECT_TRUE(has_finding(read_references(Bytes::copy_of("<html>"), name).findings, unreadable)) << name;
  }
}

TEST(References, AFilePastTheLimitIsNotRead) {
  const Bytes start = Bytes::copy_of("texture0 a\n");
  const References references = read_references(Bytes(nullptr, {start.data(), limits::model_bytes + 1}), "a.mtr");
  EXPECT_TRUE(references.names.empty());
  EXPECT_TRUE(has_finding(references.findings, unreadable));
}

TEST(References, AMaterialsSlotsGiveTheUses) {
  EXPECT_EQ(names_in("// texture0 old\nbitmap loser\ntexture0 a//colour\ntexture1 n\ntexture2 s\ntexture3 null\n"
                     "texture4 h\ntexture5 i\ntexture10 c\ntexture11 x\ncustomshadervs vs\n",
                     "m.mtr"),
            (Names{"loser undrawn?", "a drawn", "n normal", "s scalar", "h scalar", "i drawn", "c custom"}));
}

TEST(References, AMaterialWithoutTexture0NamesItsOwnStem) {
  EXPECT_EQ(names_in("texture1 n", "src\\mtr\\Wall.mtr"), (Names{"n normal", "wall drawn?"}));
  EXPECT_EQ(names_in("texture0 null", "wall.mtr"), Names{});
}

TEST(References, ARepeatedSlotIsReportedOnce) {
  const References read = read_references(Bytes::copy_of("texture0 a\ntexture1 b\ntexture1 c\ntexture1 b"), "m.mtr");
  EXPECT_EQ(listed(read), (Names{"a drawn", "b normal", "c normal"}));
  ASSERT_EQ(read.findings.size(), 1U);
  EXPECT_TRUE(read.findings[0] == reference_finding.code("repeated-mtr-slot"));
  EXPECT_EQ(read.findings[0].message, "lines 2 and 3 both give texture1");
}

TEST(References, ATilesetNamesItsMinimapEnvironmentAndGrass) {
  EXPECT_EQ(names_in("[GENERAL]\nEnvMap = sky ; ours\n[GRASS]\nGrass=1\n[TILE0]\nImageMap2D=MI_a\n;ImageMap2D=old\n"
                     "[TILE1]\nImageMap2D=\n",
                     "a.set"),
            (Names{"sky environment", "grass drawn?", "mi_a interface"}));
  EXPECT_EQ(names_in("GrassTextureName=reed\nGrass=1", "a.set"), Names{"reed drawn"});
  EXPECT_EQ(names_in("GrassTextureName=reed\nGrass=0", "a.set"), Names{"reed undrawn?"});
}

TEST(References, ATablesColumnsGiveTheUses) {
  const std::string feats =
      "2DA V2.0\nDEFAULT: 0\n Label Icon\n0 \"Two words\" IFE_a\n1 \"\" \"ife_b\"\n2 x ****\n3 short";
  EXPECT_EQ(names_in(feats, "Feat.2da"), (Names{"ife_a icon", "ife_b icon"}));
  EXPECT_EQ(names_in(feats, "my_feats.2da"), (Names{"ife_a icon?", "ife_b icon?"}));
  EXPECT_EQ(names_in("2DA V2.0\n\nENVMAP\n0 default\n1 chrome", "appearance.2da"), Names{"chrome environment"});
}

TEST(References, BuiltNamesComeOneByOne) {
  EXPECT_EQ(names_in("2DA V2.0\n\nBaseResRef LowGore\n0 elf_ ****", "portraits.2da"),
            (Names{"po_elf_h portrait?", "po_elf_l portrait?", "po_elf_m portrait", "po_elf_s portrait?",
                   "po_elf_t portrait?"}));
  EXPECT_TRUE(names_in("2DA V2.0\n\nPORTRAIT\n0 po_Bat", "appearance.2da").contains("po_bat_h portrait?"));
  EXPECT_EQ(names_in("2DA V2.0\n\nBMPResRef\n0 ls_a", "loadscreens.2da"),
            (Names{"ls_a interface", "ls_as interface?"}));
  EXPECT_EQ(names_in("2DA V2.0\n\nTEXTURE ICON\n0 7 12", "cloakmodel.2da"),
            (Names{"cloak_007 drawn?", "icloak_m_012 icon?"}));
}

TEST(References, ABinaryTableIsNoFault) {
  EXPECT_EQ(names_in(std::string_view("2DA V2.b\nicon\t\0\1\0\0\0", 19), "feat.2da"), Names{});
}

TEST(References, ATxiNamesItsMapsAndFaces) {
  EXPECT_EQ(listed(references_of(Txi("envmaptexture CM_a\nbumpmaptexture b\nbumpyshinytexture default"), "x")),
            (Names{"cm_a environment", "b bump"}));
  EXPECT_EQ(names_in("cube 1\nfilerange 6", "Sky.txi"),
            (Names{"sky0 environment", "sky1 environment", "sky2 environment", "sky3 environment", "sky4 environment",
                   "sky5 environment"}));
}

TEST(References, TextAsPeopleSaveItGivesTheSameNames) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"a.mdl", "node trimesh a\n bitmap wall\nendnode\n"},
      {"a.mtr", "texture0 wall\ntexture1 bumps\n"},
      {"a.set", "envmap = sky\nimagemap2d=mi_a\n"},
      {"feat.2da", "2da v2.0\n\n label icon\n0 a ife_a\n"},
  };
  for (const auto& [name, text] : files) {
    const Names clean = names_in(text, name);
    EXPECT_FALSE(clean.empty());
    std::string upper, wide = "\xFF\xFE";
    for (const char letter : text) {
      upper += letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
      wide += {letter, '\0'};
    }
    for (const std::string& saved : {"\xEF\xBB\xBF" + text, replaced(text, '\n', "\r"),
                                     replaced(text, '\n', " \r\n\r\n"), replaced(text, ' ', "\t\t"), upper}) {
      EXPECT_EQ(names_in(saved, name), clean) << saved;
    }
    const References unicode = read_references(Bytes::copy_of(wide), name);
    EXPECT_EQ(listed(unicode), clean);
    EXPECT_TRUE(has_finding(unicode.findings, reference_finding.code("utf16-text")));
  }
}

TEST(References, OtherFilesNameNothing) {
  EXPECT_TRUE(can_name_textures("2da"));
  EXPECT_FALSE(can_name_textures("mdx"));
  EXPECT_EQ(names_in("texture0 a", "a.txt"), Names{});
}

TEST(References, RealModelsGiveEveryNameThatTheyDraw) {
  const std::filesystem::path mods = corpus_folder().parent_path() / "mods";
  std::ifstream table(mods / "DRAWN.tsv");
  if (!table) GTEST_SKIP() << "no real models";
  std::string model, role, texture;
  table >> model >> role >> texture;
  int rows = 0;
  for (; table >> model >> role >> texture; ++rows) {
    EXPECT_TRUE(
        names_in(read_whole_file(mods / model), model).contains(texture + (role == "surface" ? " drawn" : " lightmap")))
        << model << ": " << texture;
  }
  EXPECT_GT(rows, 0);
}

}  // namespace
}  // namespace retrotex::testing
