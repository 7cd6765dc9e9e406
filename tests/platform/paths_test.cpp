#include "platform/paths.hpp"

#include <gtest/gtest.h>

#include <string>

namespace retrotex {
namespace {

TEST(Paths, SplitIntoFolderStemAndExtension) {
  EXPECT_EQ(folder_of("a/b.c/wall.dds.png"), "a/b.c");
  EXPECT_EQ(folder_of("/wall.png"), "/");
  EXPECT_EQ(folder_of("wall.png"), "");
  EXPECT_EQ(stem_of("a/b.c/wall.dds.png"), "wall.dds");
  EXPECT_EQ(stem_of("a/b.c/wall"), "wall");
  EXPECT_EQ(join("/", "wall.png"), "/wall.png");
  EXPECT_EQ(join("", "wall.png"), "wall.png");
}

TEST(Paths, LieWithinAFolderOnlyByWholeParts) {
  EXPECT_TRUE(lies_within("/art/walls", "/art"));
  EXPECT_TRUE(lies_within("/art", "/"));
  EXPECT_FALSE(lies_within("/artwork", "/art"));
}

TEST(Paths, FoldLatinGreekAndCyrillicAndLeaveOtherBytes) {
  EXPECT_EQ(fold_case("WALL Ärger ŁÓDŹ ΤΟΙΧΟ СТЕНА ЁЇҐ"), "wall ärger łódź τοιχο стена ёїґ");
  EXPECT_EQ(fold_case("×壁\xD0\xFF\xD0"), "×壁\xD0\xFF\xD0");
}

TEST(Wildcards, MatchWholeNames) {
  EXPECT_TRUE(matches_wildcard("lts_*0?", "LTS_glass01"));
  EXPECT_TRUE(matches_wildcard("*ab*", "aab"));
  EXPECT_TRUE(matches_wildcard("?", "壁"));
  EXPECT_TRUE(matches_wildcard("[a]", "[a]"));
  EXPECT_FALSE(matches_wildcard("wall", "wall2"));
  EXPECT_FALSE(matches_wildcard("wall?", "wall"));
  EXPECT_FALSE(matches_wildcard("*a*a*a*a*a*a*a*a*a*a*a*a*b", std::string(200, 'a')));
}

}  // namespace
}  // namespace retrotex
