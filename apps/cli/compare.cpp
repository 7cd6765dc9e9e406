#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/verb.hpp"
#include "common/inspection_json.hpp"
#include "common/text.hpp"

namespace retrotex::cli {
namespace {

std::string psnr_text(std::string_view channels, std::optional<double> psnr) {
  return psnr ? fmt::format("{} {:.2f} dB", channels, *psnr) : fmt::format("{} equal", channels);
}

std::string verdict(const Comparison& comparison) {
  if (comparison.identical) return "identical";
  if (!comparison.distance) return "different in size";
  if (!comparison.first_differing_level) return "the same texels, but different settings";
  if (*comparison.first_differing_level > 0) {
    return fmt::format("the same level 0, but different from level {}", *comparison.first_differing_level);
  }
  return fmt::format("different: {}, {}, largest error {}", psnr_text("RGB", comparison.distance->psnr_rgb),
                     psnr_text("alpha", comparison.distance->psnr_alpha), comparison.distance->max_error);
}

std::string lines_of(std::string_view heading, std::string_view text) {
  std::string lines;
  for (std::size_t start = 0; start < text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    lines += fmt::format("  {}: {}\n", heading, printable(line));
    start += line.size() + 1;
  }
  return lines;
}

std::string description(const CompareRecord& record, const Comparison& comparison) {
  std::string text = printable(fmt::format("{}, {}: {}", record.first, record.second, verdict(comparison))) + '\n';
  for (const Difference& difference : comparison.differences) {
    text += difference.field == "txi"
                ? lines_of("TXI of A only", difference.first) + lines_of("TXI of B only", difference.second)
                : lines_of(difference.field, difference.first + ", " + difference.second);
  }
  if (comparison.sheet) text += lines_of("compared as a sheet", name_of(*comparison.sheet));
  return text + lines_of("saved", record.diff);
}

class Report {
 public:
  explicit Report(const Arguments& arguments)
      : as_json_(arguments.has("json")), wants_diff_(arguments.has("diff")), sides_(arguments.operands) {}

  void add(const CompareRecord& record) {
    const bool alone = record.first.empty() || record.second.empty();
    const bool identical = record.comparison && record.comparison->identical;
    ++(!record.findings.empty() ? failed_ : alone ? alone_ : identical ? identical_ : different_);
    if (wants_diff_ && record.comparison && !record.comparison->distance) {
      print_message(printable(record.first) + ": the sizes differ, so there is no picture of the error\n");
    }
    if (as_json_) return print_result(apps::json_line(record));
    printer_.print("retrotex", record.findings);
    if (alone) {
      const std::string& other_side = sides_.at(record.first.empty() ? 0 : 1);
      print_result(printable(record.first + record.second + ": nothing of this name in " + other_side) + '\n');
    }
    if (!record.comparison) return;
    // In a set, the pairs that agree are only counted.
    if (identical) {
      only_description_ = description(record, *record.comparison);
    } else {
      print_result(description(record, *record.comparison));
    }
  }

  int finish() const {
    printer_.finish();
    const std::uint64_t total = identical_ + different_ + alone_ + failed_;
    if (total == 0) print_message("retrotex: there is no texture to compare\n");
    if (!as_json_ && total == 1) print_result(only_description_);
    if (!as_json_ && total > 1) {
      print_result(fmt::format("{} identical, {} different, {} on one side only, {} failed\n", identical_, different_,
                               alone_, failed_));
    }
    return total > 0 && identical_ == total ? exit_success : exit_failure;
  }

 private:
  bool as_json_;
  bool wants_diff_;
  const std::vector<std::string>& sides_;
  FindingPrinter printer_;
  std::string only_description_;
  std::uint64_t identical_ = 0;
  std::uint64_t different_ = 0;
  std::uint64_t alone_ = 0;
  std::uint64_t failed_ = 0;
};

int run_compare(const Arguments& arguments) {
  const std::vector<std::string>& sides = arguments.operands;
  if (sides.size() != 2) throw UsageError("name two textures, or two folders or archives");
  if (arguments.has("force") && !arguments.has("diff")) throw UsageError("--force applies only to --diff");
  Report report(arguments);
  compare_inputs(sides[0], sides[1], list_options_of(arguments), {arguments.value("diff"), arguments.has("force")},
                 Executor(threads_of(arguments)), [&](const CompareRecord& record) { report.add(record); });
  return report.finish();
}

}  // namespace

Verb compare_verb() {
  return {
      .name = "compare",
      .summary = "Measure how two textures, folders or archives differ",
      .usage = {"A B [options]"},
      .details =
          "In folders and archives, textures are paired by name, whatever their extension. Two textures count as "
          "identical if they have the same pixels and settings, even if one is a PNG and the other a TPC. The exit "
          "status is 1 if any pair differs, or a texture has no partner.",
      .options = with_input_options(
          {{"diff", "PICTURE",
            "Save a PNG or TGA that is brighter where the two differ more. For several pairs, name a folder"},
           {"force", "", "Let --diff replace a picture that exists"},
           {"game", "GAME", "Read the inputs as this game would. With nwnee, a standard DDS has its bottom row first"},
           json_option(),
           threads_option()}),
      .examples = {"wall.png wall.tpc --diff error.png", "art mymod.hak"},
      .run = run_compare};
}

}  // namespace retrotex::cli
