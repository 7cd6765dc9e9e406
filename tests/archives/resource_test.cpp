#include "archives/resource.hpp"

#include <gtest/gtest.h>

#include <random>

namespace retrotex {
namespace {

TEST(ResourceTypes, KnownTypesHaveExtensionsAndUnknownOnesKeepTheirNumber) {
  EXPECT_EQ(extension_of_type(3007), "tpc");
  EXPECT_EQ(extension_of_type(2999), "2999");
  EXPECT_EQ(type_of_extension("2DA"), 2017U);
  for (std::uint32_t type = 0; type < 10'001; ++type) ASSERT_EQ(type_of_extension(extension_of_type(type)), type);
}

TEST(ResourceTypes, OtherFilesAreNoResources) {
  for (const char* name : {"art.psd", "backup.001", "log.3", "README", "x.12abc", "x.99999999999", "x."}) {
    EXPECT_FALSE(resource_of(name)) << name;
  }
}

TEST(MemberNames, UnsafeOnesAreEscapedAndComeBack) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"Wall_01+!", "Wall_01+!.tga"},
      {"стена 1", "стена 1.tga"},
      {"../x", "%2E.%2Fx.tga"},
      {"..\\x", "%2E.%5Cx.tga"},
      {"c:x", "c%3Ax.tga"},
      {"con", "%63on.tga"},
      {"LPT1.a", "%4CPT1.a.tga"},
      {"com²", "%63om².tga"},
      {"console", "console.tga"},
      {"a\x1B[2J\n", "a%1B[2J%0A.tga"},
      {"\xC2\x9B", "%C2%9B.tga"},
      {"caf\xE9", "caf%E9.tga"},
      {"\xC0\xAF\xED\xA0\x80", "%C0%AF%ED%A0%80.tga"},
      {"end.", "end%2E.tga"},
      {"end ", "end%20.tga"},
      {"a%-2", "a%25-2.tga"},
      {"", "%00.tga"},
  };
  for (const auto& [name, file_name] : cases) {
    EXPECT_EQ(file_name_of({name, 3}), file_name);
    EXPECT_EQ(resource_of(file_name), (Resource{name, 3}));
  }
}

TEST(MemberNames, AUsersOwnPercentSignsStay) {
  for (const std::string name : {"100%", "a%20b", "%41", "%zz", "a%00"}) {
    EXPECT_EQ(resource_of(name + ".TGA"), (Resource{name, 3}));
  }
}

TEST(MemberNames, AnyBytesComeBackFromEveryCopysFileName) {
  constexpr std::string_view awkward = "%-2./\\ conCON\x01\xC3\xA9\xFF";
  std::mt19937 random(1);
  FileNamer namer;
  for (int round = 0; round < 5000; ++round) {
    Resource resource{std::string(random() % 6, ' '), 2033};
    for (char& letter : resource.name) letter = awkward[random() % awkward.size()];
    const std::string file_name = namer(resource);
    ASSERT_EQ(resource_of(file_name), resource) << file_name;
    ASSERT_EQ(file_name.find_first_of("/\\\x01\xFF"), std::string::npos);
    ASSERT_NE(file_name.front(), '.');
  }
}

}  // namespace
}  // namespace retrotex
