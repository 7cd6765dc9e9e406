#include "retrotex/txi.hpp"

#include <gtest/gtest.h>

#include "core/limits.hpp"
#include "support/findings.hpp"

namespace retrotex {
namespace {

using namespace std::string_literals;
using Lines = std::vector<std::string>;
using testing::refusal_of;

const std::string mark = "\xEF\xBB\xBF";

std::string after_set(const std::string& text, std::string_view word, std::string_view value) {
  Txi txi(text);
  txi.set(word, value);
  return txi.text();
}

std::string after_unset(const std::string& text, std::string_view word) {
  Txi txi(text);
  txi.unset(word);
  return txi.text();
}

TEST(Txi, UnderstandsAnyCaseTabsAMarkAndEitherLineEnd) {
  for (const char* lines :
       {"ProcedureType\tcycle\n  FPS \t 7.5\n\nNumX 2", "ProcedureType\tcycle\r\n  FPS \t 7.5\r\n\r\nNumX 2"}) {
    const std::string text = mark + lines;
    const Txi txi(text);
    EXPECT_EQ(txi.text(), text);
    EXPECT_EQ(txi.value("proceduretype"), "cycle");
    EXPECT_EQ(txi.number("fps"), 7.5);
    EXPECT_EQ(txi.number("NUMX"), 2);
    EXPECT_EQ(txi.for_game().text(), "ProcedureType\tcycle\r\n  FPS \t 7.5\r\n\r\nNumX 2");
  }
}

TEST(Txi, EntriesKnowWhereTheyLie) {
  const Txi txi(mark + "cube 1\r\n# why\r\n specularcolor 1 0.5  0 \r\n");
  ASSERT_EQ(txi.entries().size(), 2U);
  EXPECT_EQ(txi.entries()[0].offset, 3U);
  const Txi::Entry& colour = txi.entries()[1];
  EXPECT_EQ(colour.value, "1 0.5  0");
  EXPECT_EQ(colour.line, 3U);
  EXPECT_EQ(txi.text().substr(colour.offset, colour.size_bytes), " specularcolor 1 0.5  0 \r\n");
}

TEST(Txi, CommentsAreNotEntries) {
  EXPECT_TRUE(Txi("# cube 1\n// cube 1\n  ;cube 1").entries().empty());
  EXPECT_EQ(Txi("clamp 3 # both").number("clamp"), 3);
}

TEST(Txi, TheLastLineOfAWordWins) {
  EXPECT_FALSE(Txi("mipmap 1\nMIPMAP 0\n").is_on("mipmap"));
  EXPECT_TRUE(Txi("mipmap 0\nmipmap 1\n").is_on("mipmap"));
  EXPECT_EQ(Txi("decal\n").value("decal"), "");
  EXPECT_EQ(Txi("decal\n").value("cube"), std::nullopt);
}

TEST(Txi, OnlyWholeFiniteTokensAreNumbers) {
  for (const std::string value : {"7,5", "1x", "nan", "inf", "1e999", "", "+-1", "0x10"}) {
    EXPECT_EQ(Txi("fps " + value).number("fps"), std::nullopt) << value;
  }
  EXPECT_EQ(Txi("fps +.5").number("fps"), 0.5);
  EXPECT_EQ(Txi("fps -2e1").number("fps"), -20);
}

TEST(Txi, ListsTakeTheirCountOrRunToEndlist) {
  const Txi txi(
      "upperleftcoords 2\n0 1 0\n0.5 1 0\nLowerRightCoords\n1 0 0\n\n-1 0 0\nendlist\nchannelscale 1\n2\n3\n");
  ASSERT_EQ(txi.entries().size(), 4U);
  EXPECT_EQ(txi.entries()[0].list, (Lines{"0 1 0", "0.5 1 0"}));
  EXPECT_EQ(txi.entries()[1].list, (Lines{"1 0 0", "-1 0 0"}));
  EXPECT_EQ(txi.entries()[2].list, Lines{"2"});
  EXPECT_EQ(txi.entries()[3].word, "3");
}

TEST(Txi, AListThatIsTooShortHidesNoLaterWord) {
  EXPECT_TRUE(Txi("channeltranslate 4\n0.5\ncube 1\n").is_on("cube"));
}

TEST(Txi, FinalNulsAreKeptButMeanNothing) {
  EXPECT_EQ(Txi("numx 2\0\0"s).number("numx"), 2);
  EXPECT_TRUE(Txi(mark + " \t\r\n\0\0"s).blank());
  EXPECT_FALSE(Txi("# a comment").blank());
  EXPECT_EQ(after_set("numx 2\0\0"s, "numy", "3"), "numx 2\r\nnumy 3\r\n\0\0"s);
  EXPECT_EQ(after_set("numx 2\0"s, "numx", "3"), "numx 3\0"s);
}

TEST(Txi, SetRewritesOnlyTheLineThatCounts) {
  EXPECT_EQ(after_set(mark + "FPS 1\r\n#x\n\tFps\t2 \r\ncube 1", "fps", "7.5"),
            mark + "FPS 1\r\n#x\n\tfps 7.5 \r\ncube 1");
  EXPECT_EQ(after_set("channelscale 1\n2\n", "channelscale", "2"), "channelscale 2\n2\n");
}

TEST(Txi, SetAddsALineInTheStyleOfTheText) {
  EXPECT_EQ(after_set("", "cube", "1"), "cube 1\r\n");
  EXPECT_EQ(after_set(mark, "cube", "1"), mark + "cube 1\r\n");
  EXPECT_EQ(after_set("a 1\nb 2", "cube", "1"), "a 1\nb 2\ncube 1\n");
  EXPECT_EQ(after_set("a 1\r\n", "decal", ""), "a 1\r\ndecal\r\n");
}

TEST(Txi, SetRefusesWhatIsNotOneLineWithOneWord) {
  EXPECT_THROW(after_set("", "cube", "1\nnumx 2"), UsageError);
  EXPECT_THROW(after_set("", "cube\r", "1"), UsageError);
  EXPECT_THROW(after_set("", "two words", "1"), UsageError);
  EXPECT_THROW(after_set("", "", "1"), UsageError);
  EXPECT_THROW(after_set("", "#cube", "1"), UsageError);
}

TEST(Txi, UnsetRemovesEveryEntryWithItsList) {
  EXPECT_EQ(after_unset(mark + "Cube 1\n# keep\nfps 2\r\ncube 0", "CUBE"), mark + "# keep\nfps 2\r\n");
  EXPECT_EQ(after_unset("channelscale\n1\n2\nendlist\nfps 2", "channelscale"), "fps 2");
}

TEST(Txi, Utf16IsRefusedByName) {
  for (const std::string& text :
       {"\xFF\xFE"
        "c\0u\0"s,
        "\xFE\xFF\0c\0u"s, "c\0u\0b\0e\0"s, "\0c\0u"s, "\xEF\xBB\xBF\xFE\xFF\0c"s, "\xEF\xBB\xBFm\0i\0"s}) {
    const Finding refusal = refusal_of([&] { return Txi(text); });
    EXPECT_EQ(refusal.code, "utf16-txi");
    EXPECT_NE(refusal.message.find("UTF-16"), std::string::npos);
  }
}

TEST(Txi, Utf16CanBeMended) {
  EXPECT_EQ(txi_from_utf16("\xFF\xFEm\0 \0\xE9\0\r\0\n\0"s).text(), "m \xC3\xA9\r\n");
  EXPECT_EQ(txi_from_utf16("\0m\0 \0x"s).value("m"), "x");
  EXPECT_EQ(txi_from_utf16("m \xE9").text(), "m \xE9");
}

TEST(Txi, LinesMayEndInCrAlone) {
  EXPECT_EQ(Txi("a 1\r\rb 2\r\nc 3\nd 4").entries().back().line, 5U);
  EXPECT_EQ(after_set("a 1\rb 2\r", "a", "3"), "a 3\rb 2\r");
  EXPECT_EQ(after_set("a 1\rb 2\r", "c", "3"), "a 1\rb 2\rc 3\r");
  EXPECT_EQ(after_unset("a 1\r# why\rb 2\r", "a"), "# why\rb 2\r");
  EXPECT_EQ(Txi("a 1\rb 2\nc 3\r\n").for_game().text(), "a 1\r\nb 2\r\nc 3\r\n");
}

TEST(Txi, TextIsTakenUpToTheLimit) {
  std::string text;
  const std::string line = "a " + std::string(253, '1') + '\r';
  while (text.size() < limits::txi_bytes) text += line;
  EXPECT_EQ(Txi(text).entries().size(), limits::txi_bytes / line.size());
  EXPECT_EQ(after_unset(text, "a"), "");
  EXPECT_EQ(refusal_of([&] { return Txi(text + "\n"); }).code, "over-limit");
}

}  // namespace
}  // namespace retrotex
