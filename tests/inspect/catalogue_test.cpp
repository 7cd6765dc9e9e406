#include "core/findings/catalogue.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <set>

#include "support/project.hpp"

namespace retrotex::testing {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view introduction = R"(# Findings

Everything that retrotex has to say about a file is a finding with one of these codes. The codes are stable, so scripts
may rely on them. [Checking](checking.md) explains the severities.

No rule here was tried in a running game or on a Voodoo card; the evidence column says what each one rests on.
"Reconstructed KOTOR source" means public decompilations of the game, which can be wrong.

This page is generated from the tables in `src/core/findings/`. After changing one, run
`RETROTEX_WRITE_DOCS=1 build/bin/test_inspect`.
)";

std::string cell(std::string_view text) {
  std::string escaped = " ";
  for (const char letter : text) escaped += letter == '|' ? "\\|" : std::string(1, letter);
  return escaped + (text.empty() ? "|" : " |");
}

std::string catalogue_page() {
  std::string page(introduction);
  for (const CatalogueSection& section : finding_catalogue()) {
    page += "\n## " + std::string(section.title) + "\n\n";
    page += "| Code | Severity | Meaning | Evidence | Remedy |\n|---|---|---|---|---|\n";
    for (const FindingType& type : section.types) {
      page += '|' + cell('`' + std::string(type.code) + '`') + cell(name_of(type.severity)) + cell(type.meaning) +
              cell(type.evidence) + cell(type.remedy) + '\n';
    }
  }
  return page;
}

std::vector<FindingType> all_types() {
  std::vector<FindingType> types;
  for (const CatalogueSection& section : finding_catalogue()) {
    types.insert(types.end(), section.types.begin(), section.types.end());
  }
  return types;
}

TEST(Catalogue, ThePageOfFindingsIsCurrent) {
  const fs::path path = project_folder() / "docs" / "findings.md";
  if (std::getenv("RETROTEX_WRITE_DOCS") != nullptr) std::ofstream(path, std::ios::binary) << catalogue_page();
  EXPECT_TRUE(read_whole_file(path) == catalogue_page()) << "run RETROTEX_WRITE_DOCS=1 build/bin/test_inspect";
}

TEST(Catalogue, CodesAreUniqueAndKebabCase) {
  std::set<std::string_view> seen;
  for (const FindingType& type : all_types()) {
    EXPECT_TRUE(seen.insert(type.code).second) << type.code;
    EXPECT_EQ(type.code.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-"), std::string::npos) << type.code;
  }
}

TEST(Catalogue, ItHoldsEveryTable) {
  std::set<std::string> files, areas{"catalogue"};
  for (const auto& file : fs::directory_iterator(project_folder() / "src" / "core" / "findings")) {
    files.insert(file.path().stem().string());
  }
  for (const CatalogueSection& section : finding_catalogue()) areas.emplace(section.area);
  EXPECT_EQ(files, areas);
}

// A code that is only raised along the way has no test that expects it.
TEST(Catalogue, SomeTestNamesEveryCode) {
  std::string tests;
  for (const auto& file : fs::recursive_directory_iterator(project_folder() / "tests")) {
    if (file.path().extension() == ".cpp" || file.path().extension() == ".py") tests += read_whole_file(file.path());
  }
  for (const FindingType& type : all_types()) {
    EXPECT_TRUE(tests.find('"' + std::string(type.code) + '"') != std::string::npos) << "no test names " << type.code;
  }
}

TEST(Catalogue, SomeTestRaisesEveryCode) {
  const char* const path = std::getenv("RETROTEX_RAISED_CODES");
  if (path == nullptr) GTEST_SKIP() << "scripts/test runs this once the other tests have listed what they raised";
  std::ifstream file(path);
  const std::set<std::string, std::less<>> raised(std::istream_iterator<std::string>(file), {});
  for (const FindingType& type : all_types()) EXPECT_TRUE(raised.contains(type.code)) << "no test raises " << type.code;
}

}  // namespace
}  // namespace retrotex::testing
