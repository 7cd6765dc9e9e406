#include <gtest/gtest.h>

#include <map>

#include "archives/builders.hpp"
#include "support/findings.hpp"
#include "support/project.hpp"

namespace retrotex::testing {
namespace {

const Contents three{{"Wall", 3007, "texels"}, {"sixteen_letters_", 2022, "cube 1"}, {"empty", 2999, ""}};

Archive read(std::string_view bytes, std::string_view name = {}) {
  return read_archive(source_of(bytes), name);
}

Finding refusal(const std::string& bytes, std::string_view name = {}) {
  return refusal_of([&] { read(bytes, name); });
}

Archive read_key(const std::string& key, const std::map<std::string, std::string>& files) {
  return read_archive(source_of(key), "chitin.key", [&](const std::string& path) {
    return files.contains(path) ? source_of(files.at(path)) : nullptr;
  });
}

TEST(Archives, TheErfFamilyIsReadBySignatureWhateverItsName) {
  for (const char* signature : {"ERF V1.0", "MOD V1.0", "HAK V1.0", "SAV V1.0", "NWM V1.0", "HAK V1.1", "    V1.1"}) {
    const Archive archive = read(erf_bytes(three, {.signature = signature, .description = "A hak"}), "a.rim");
    EXPECT_EQ(archive.kind, ArchiveKind::erf);
    EXPECT_EQ(contents_of(archive), three) << signature;
    EXPECT_TRUE(archive.findings.empty());
  }
}

TEST(Archives, OffsetsAreFollowedOverAGapBetweenTheTables) {
  EXPECT_EQ(contents_of(read(erf_bytes(three, {.gap_bytes = 24}))), three);
}

TEST(Archives, Version11HasNamesOf32Bytes) {
  const Contents long_named{{std::string(32, 'n'), 3, "x"}};
  EXPECT_EQ(contents_of(read(erf_bytes(long_named, {.signature = "ERF V1.1"}))), long_named);
}

TEST(Archives, ANameEndsAtItsFirstNul) {
  EXPECT_EQ(read(erf_bytes({{std::string("ab\0junk", 7), 3, ""}})).members.at(0).resource.name, "ab");
}

TEST(Archives, ARimIsReadAlsoWhenItsTableOffsetIsZero) {
  EXPECT_EQ(contents_of(read(rim_bytes(three))), three);
  EXPECT_EQ(contents_of(read(with_u32(rim_bytes(three), 16, 0))), three);
}

TEST(Archives, EmptyOnesHaveNoMembers) {
  for (const std::string& bytes : {erf_bytes({}), rim_bytes({}), key_bytes({})}) {
    EXPECT_TRUE(read(bytes).members.empty());
  }
}

TEST(Archives, OpeningReadsOnlyTheTables) {
  const auto file = std::make_shared<HugeSource>(with_u32(erf_bytes({{"big", 3, ""}}), 188, 1 << 30), 2U << 30);
  EXPECT_EQ(read_archive(file).members.at(0).open()->size(), 1U << 30);
  EXPECT_LE(file->bytes_read, 200U);
}

TEST(Archives, OneBadMemberLeavesTheOthersReadable) {
  const Archive archive = read(with_u32(rim_bytes(three), 120 + 28, 5000));
  const Finding fault = refusal_of([&] { archive.members.at(0).open(); });
  EXPECT_EQ(fault.code, "bad-member");
  EXPECT_EQ(fault.message, "the member Wall.tpc needs 5000 bytes at offset 216 but 12 remain");
  EXPECT_EQ(archive.members.at(1).open()->read_all().text(), "cube 1");
}

TEST(Archives, ABadDescriptionCostsNoMember) {
  const Archive archive = read(with_u32(erf_bytes(three, {.description = "text"}), 12, 0xFFFFFFFF));
  EXPECT_TRUE(has_finding(archive.findings, "bad-description"));
  EXPECT_EQ(contents_of(archive), three);
}

TEST(Archives, DuplicatesAreAllListedUnderDistinctFileNames) {
  const Contents repeats{{"a", 3, "1"}, {"A", 3, "2"}, {"a", 2022, "3"}, {"a", 3, "4"}};
  const Archive archive = read(erf_bytes(repeats));
  std::vector<std::string> names;
  for (const Member& member : archive.members) names.push_back(member.file_name);
  EXPECT_EQ(names, (std::vector<std::string>{"a.tga", "A%-2.tga", "a.txi", "a%-3.tga"}));
  EXPECT_EQ(contents_of(archive), repeats);
  EXPECT_TRUE(has_finding(archive.findings, "duplicate-member"));
}

TEST(Archives, CountsAreRefusedBeforeAnythingIsAllocated) {
  EXPECT_EQ(refusal(with_u32(erf_bytes(three), 16, 1'000'001)).code, "over-limit");
  EXPECT_EQ(refusal(with_u32(rim_bytes(three), 12, 0xFFFFFFFF)).code, "over-limit");
  EXPECT_EQ(refusal(with_u32(key_bytes({}), 8, 4097)).code, "over-limit");
  EXPECT_EQ(refusal(with_u32(key_bytes({}), 12, 1'000'001)).code, "over-limit");
  const Finding short_table = refusal(with_u32(erf_bytes(three), 16, 1'000'000));
  EXPECT_EQ(short_table.code, "truncated");
  EXPECT_EQ(short_table.offset, 160U);
}

TEST(Archives, OneOver4GiBIsRefused) {
  const auto file = std::make_shared<HugeSource>(erf_bytes(three), (std::uint64_t{4} << 30) + 1);
  EXPECT_EQ(refusal_of([&] { read_archive(file); }).code, "over-limit");
}

TEST(Archives, VariantsAreRefusedByName) {
  for (const char* signature : {"ERF E1.0", "KEY E1  ", "BIFFE1  "}) {
    const Finding fault = refusal(padded(signature, 200));
    EXPECT_EQ(fault.code, "unsupported-archive");
    EXPECT_NE(fault.message.find("E1 variant"), std::string::npos);
  }
  EXPECT_NE(refusal(bif_bytes(three), "data/Textures.BZF").message.find("BZF"), std::string::npos);
  EXPECT_NE(refusal(padded("ERF V2.0", 200)).message.find("ERF V2.0"), std::string::npos);
  EXPECT_EQ(refusal(bif_bytes(three), "textures.bif").code, "bif-needs-key");
  EXPECT_EQ(refusal("MOD Version 2 of my read-me").code, "not-an-archive");
}

TEST(Archives, EveryPrefixIsReadOrRefusedWithAnError) {
  const std::string key = key_bytes({{"a.bif", three}});
  for (const std::string& whole : {erf_bytes(three, {.description = "text"}), rim_bytes(three), key}) {
    for (std::size_t size = 0; size < whole.size(); ++size) {
      EXPECT_FALSE(refusal_of([&] { contents_of(read(whole.substr(0, size))); }).code.empty()) << size;
    }
  }
  const std::string bif = bif_bytes(three);
  for (std::size_t size = 0; size < bif.size(); ++size) {
    const Archive archive = read_key(key, {{"a.bif", bif.substr(0, size)}});
    EXPECT_TRUE(!archive.findings.empty() || refusal_of([&] { contents_of(archive); }).code == "bad-member") << size;
  }
}

TEST(Key, MembersComeFromEachBifWhetherOrNotItsPathEndsInNul) {
  const Contents more{{"door", 3, "wood"}};
  const Archive archive = read_key(key_bytes({{std::string("Data\\A.bif\0", 11), three}, {"data\\b.bif", more}}),
                                   {{"Data/A.bif", bif_bytes(three)}, {"data/b.bif", bif_bytes(more)}});
  EXPECT_EQ(contents_of(archive), (Contents{three[0], three[1], three[2], more[0]}));
  EXPECT_TRUE(archive.findings.empty());
}

TEST(Key, AMissingBifIsReportedOnceAndTheRestGoesOn) {
  const Archive archive = read_key(key_bytes({{"gone.bif", three}, {"b.bif", three}}), {{"b.bif", bif_bytes(three)}});
  EXPECT_EQ(contents_of(archive), three);
  ASSERT_EQ(archive.findings.size(), 1U);
  EXPECT_EQ(archive.findings[0].code, "missing-bif");
  EXPECT_EQ(archive.findings[0].message, "gone.bif, which holds 3 of the members: there is no such file");
}

TEST(Key, ABzfInPlaceOfABifIsNamed) {
  const Archive archive = read_key(key_bytes({{"a.bif", three}}), {{"a.bzf", bif_bytes(three)}});
  EXPECT_TRUE(has_finding(archive.findings, "unsupported-archive"));
}

TEST(Key, EntriesThatPointNowhereAreReportedAndLeftOut) {
  const std::string key = key_bytes({{"a.bif", three}});
  for (const std::uint32_t id : {3U, 1U << 20}) {
    const Archive archive = read_key(with_u32(key, key.size() - 4, id), {{"a.bif", bif_bytes(three)}});
    EXPECT_EQ(contents_of(archive), (Contents{three[0], three[1]}));
    ASSERT_EQ(archive.findings.size(), 1U);
    EXPECT_EQ(archive.findings[0].code, "bad-member");
    EXPECT_EQ(archive.findings[0].offset, key.size() - 22);
  }
}

TEST(Key, ABifPathNeverLeavesTheGamesFolder) {
  std::vector<std::string> asked;
  read_archive(source_of(key_bytes({{"..\\..\\a.bif", three}, {"C:\\.\\a.bif", three}, {"/a.bif", three}})), "",
               [&](const std::string& path) {
                 if (path.ends_with(".bif")) asked.push_back(path);
                 return nullptr;
               });
  EXPECT_EQ(asked, (std::vector<std::string>{"%2E%2E/%2E%2E/a.bif", "C%3A/a.bif", "a.bif"}));
}

class RealArchives : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!exists(folder_)) GTEST_SKIP() << "no corpus";
  }

  Archive open(const std::string& name) const {
    const std::filesystem::path path = folder_ / name;
    return read_archive(source_of(read_whole_file(path)), name, [&](const std::string& bif) {
      return exists(path.parent_path() / bif) ? source_of(read_whole_file(path.parent_path() / bif)) : nullptr;
    });
  }

  const std::filesystem::path folder_ = corpus_folder() / "archives";
};

TEST_F(RealArchives, EachOpensOrNamesItsMissingPart) {
  const std::map<std::string, std::size_t> member_counts{
      {"101per.sav", 3}, {"CompleteRC_P.erf", 10}, {"DockerDemo.mod", 14}, {"Zeon_P.erf", 5}, {"capsule.rim", 3},
      {"module.mod", 8}, {"test.erf", 3},          {"test.hak", 2},        {"test.mod", 14},  {"test.rim", 3}};
  for (const auto& [name, count] : member_counts) EXPECT_EQ(contents_of(open(name)).size(), count) << name;
  EXPECT_TRUE(has_finding(open("file1.key").findings, "missing-bif"));
  EXPECT_EQ(refusal_of([&] { open("file1.bif"); }).code, "bif-needs-key");
}

TEST_F(RealArchives, AnErfARimAndAKeyGiveTheSameThreeTextures) {
  const Contents contents = contents_of(open("constructed/pack.erf"));
  EXPECT_EQ(contents.size(), 3U);
  EXPECT_EQ(contents_of(open("constructed/pack.rim")), contents);
  EXPECT_EQ(contents_of(open("constructed/pack.key")), contents);
}

}  // namespace
}  // namespace retrotex::testing
