#include "games/txi_rules.hpp"

#include <gtest/gtest.h>

namespace retrotex {
namespace {

Finding only_finding(const std::string& text) {
  const Findings findings = txi_word_findings(Txi(text));
  EXPECT_EQ(findings.size(), 1U) << text;
  return findings.empty() ? Finding{} : findings.front();
}

TEST(TxiRules, SoundTextHasNoFindingsHoweverItIsTyped) {
  const Txi txi(
      "# a comment\r\n\tProcedureType\tcycle\r\nFPS 7.5\nnumx 4\n\nblending Additive\nclamp 3\nalphamean 0.5\n"
      "specularcolor 1 0.5 0\nenvmaptexture CM_Baremetal\nupperleftcoords 2\n0 0 0\n0.5 0 0\nchannelscale\n1\nendlist");
  EXPECT_TRUE(txi_word_findings(txi).empty());
}

TEST(TxiRules, AnUnknownWordGetsTheNearestKnownOne) {
  const Finding typo = only_finding("decal 1\nEnvmapTextrue cm_baremetal");
  EXPECT_EQ(typo.code, "unknown-txi-word");
  EXPECT_EQ(typo.message, "TXI line 2: `envmaptextrue` is not a known word (the nearest is `envmaptexture`)");
  EXPECT_EQ(only_finding("shiny 1").message, "TXI line 1: `shiny` is not a known word");
}

TEST(TxiRules, BadValuesSayWhatTheWordTakes) {
  for (const char* line : {"fps 7,5", "cube", "cube yes", "mipmap -1", "numx 0", "numy 1.5", "clamp 4", "alphamean 2",
                           "envmaptexture", "bumpmaptexture a_name_of_17_bytes", "envmaptexture chrome.tga",
                           "upperleftcoords 2\n0 0 0", "blending additiv", "proceduretype cycle"}) {
    EXPECT_EQ(only_finding(line).code, "bad-txi-value") << line;
  }
  EXPECT_EQ(only_finding("clamp 4").message, "TXI line 1: `clamp` has `4` but takes 0, 1, 2 or 3");
  EXPECT_TRUE(only_finding("proceduretype Water").message.ends_with("(the nearest is `water`)"));
}

TEST(TxiRules, OnlyAWordsLastLineCounts) {
  EXPECT_TRUE(txi_word_findings(Txi("clamp 9\nclamp 1")).empty());
  EXPECT_TRUE(only_finding("clamp 1\nclamp 9").message.starts_with("TXI line 2"));
}

TEST(TxiRules, AByteOrderMarkMattersOnlyBeforeAWord) {
  EXPECT_EQ(only_finding("\xEF\xBB\xBFmipmap 0").code, "txi-byte-order-mark");
  EXPECT_TRUE(txi_word_findings(Txi("\xEF\xBB\xBF# comment\nmipmap 0")).empty());
}

TEST(TxiRules, LinesEndedByCrAloneAreReported) {
  EXPECT_EQ(only_finding("decal 1\rmipmap 0\r").code, "txi-line-ends");
  EXPECT_TRUE(txi_word_findings(Txi("decal 1\r\r\nmipmap 0\r")).empty());
}

TEST(TxiRules, TextThatIsNoTxiGivesAFewShortFindings) {
  std::string prose;
  for (int line = 0; line < 1000; ++line) prose += std::to_string(line) + std::string(500, 'x') + '\n';
  const Findings findings = txi_word_findings(Txi(prose));
  ASSERT_EQ(findings.size(), 20U);
  EXPECT_TRUE(findings.back().message.ends_with("later lines have faults too"));
  EXPECT_LT(findings.back().message.size(), 120U);
}

}  // namespace
}  // namespace retrotex
