#include <gtest/gtest.h>

#include "archives/builders.hpp"
#include "archives/erf_writer.hpp"
#include "support/findings.hpp"

namespace retrotex::testing {
namespace {

const Contents two{{"Wall", 3007, "texels"}, {"sixteen_letters_", 2999, ""}};

ErfHeader header_for(std::string_view extension) {
  return new_erf_header(extension).value_or(ErfHeader{});
}

Member member_of(const Packed& packed) {
  return {{packed.name, packed.type}, source_of(packed.content), 0, packed.content.size()};
}

std::string written(const ErfHeader& header, const std::vector<Member>& members) {
  std::string file;
  write_erf(header, pointers_to(members), [&](ByteSpan bytes) { file.append(bytes.begin(), bytes.end()); });
  return file;
}

// The code of the refusal, which must come before the first byte.
std::string_view refusal_to_write(const std::vector<Member>& members) {
  return refusal_of(
             [&] { write_erf(header_for("erf"), pointers_to(members), [](ByteSpan) { FAIL() << "bytes were sent"; }); })
      .code;
}

TEST(ErfWriter, ANewArchiveHasItsExtensionsSignatureAndNoDate) {
  const std::string spare = padded(little(0, 8) + little(0xFFFFFFFF), 128);
  const std::vector<Member> members{member_of(two[0]), member_of(two[1])};
  EXPECT_EQ(written(header_for("mod"), members), erf_bytes(two, {.signature = "MOD V1.0", .spare = spare}));
  EXPECT_TRUE(written(header_for("hak"), {}).starts_with("HAK V1.0"));
  EXPECT_TRUE(written(header_for("erf"), {}).starts_with("ERF V1.0"));
  EXPECT_FALSE(new_erf_header("rim"));
}

TEST(ErfWriter, AddingAMemberKeepsTheVersionTheDescriptionAndTheSpareBytes) {
  const ErfShape shape{.signature = "HAK V1.1", .description = "Caf\xE9", .spare = std::string(128, '\x5A')};
  Archive old = read_archive(source_of(erf_bytes(two, shape)));
  const Packed added{"a_name_that_needs_version_1_1", 3, "new"};
  old.members.push_back(member_of(added));
  EXPECT_EQ(written(old.erf_header.value_or(ErfHeader{}), old.members), erf_bytes({two[0], two[1], added}, shape));
}

TEST(ErfWriter, WhatItCannotHoldIsRefusedBeforeAnyByteIsSent) {
  EXPECT_EQ(refusal_to_write({member_of(two[0]), member_of({"seventeen_letters", 3, ""})}), "unstorable-member");
  EXPECT_EQ(refusal_to_write({member_of({"a", 65536, ""})}), "unstorable-member");
  EXPECT_EQ(refusal_to_write({{{"a", 3}, source_of("short"), 0, 6}}), "bad-member");
  const Member gibibyte{{"a", 3}, std::make_shared<HugeSource>("", 1 << 30), 0, 1 << 30};
  EXPECT_EQ(refusal_to_write({gibibyte, gibibyte}), "over-limit");
  EXPECT_EQ(refusal_of([] { checked_erf_bytes(header_for("erf"), 1'000'001, 0); }).code, "over-limit");
}

TEST(ErfWriter, ALargeMemberPassesInSmallPieces) {
  constexpr std::uint64_t size_bytes = (5 << 20) + 1;
  const std::vector<Member> members{{{"a", 3}, std::make_shared<HugeSource>("", size_bytes), 0, size_bytes}};
  std::uint64_t total = 0;
  write_erf(header_for("erf"), pointers_to(members), [&](ByteSpan bytes) {
    EXPECT_LE(bytes.size(), 1U << 20);
    total += bytes.size();
  });
  EXPECT_EQ(total, 160 + 32 + size_bytes);
  EXPECT_EQ(total, checked_erf_bytes(header_for("erf"), 1, size_bytes));
}

}  // namespace
}  // namespace retrotex::testing
