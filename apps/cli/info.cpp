#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/console.hpp"
#include "cli/verb.hpp"
#include "common/json.hpp"
#include "common/text.hpp"

namespace retrotex::cli {
namespace {

// The path comes last, so that rows line up without waiting for the longest.
constexpr std::string_view row_format = "{:16}  {:10}  {:>11}  {:>6}  {:9}  {:>10}  {}\n";

// No header says which way up a standard DDS is, so the order that was assumed is shown.
std::string kind_of(const TextureInfo& info) {
  return info.kind == Kind::dds ? fmt::format("dds {}", name_of(info.row_order)) : std::string(name_of(info.kind));
}

std::string table_heading() {
  return fmt::format(row_format, "KIND", "FORMAT", "SIZE", "LEVELS", "LAYOUT", "MEMORY", "PATH");
}

std::string table_row(const Input& input, const TextureInfo& info) {
  std::string text =
      fmt::format(row_format, kind_of(info), name_of(info.format), size_text(info.size), info.levels,
                  apps::layout_text(info), apps::bytes_text(info.memory_bytes), printable(input.file.path));
  for (const InputFile& file : input.hidden) {
    text += fmt::format(row_format, "", "", "", "", "", "hides", printable(file.path));
  }
  return text;
}

std::string details(const Input& input, const TextureInfo& info) {
  std::string text = printable(input.file.path) + '\n';
  const auto add = [&](std::string_view name, std::string_view value) {
    text += fmt::format("  {:16} {}\n", printable(name), printable(value));
  };
  add("kind", name_of(info.kind));
  add("format", name_of(info.format));
  add("size", size_text(info.size));
  add("levels", std::to_string(info.levels));
  add("layout", apps::layout_text(info));
  add("rows", fmt::format("{}{}", name_of(info.row_order), info.kind == Kind::dds ? " (assumed)" : ""));
  add("memory", apps::bytes_text(info.memory_bytes));
  add("file", apps::bytes_text(info.file_bytes));
  if (info.alpha_mean) add("alpha mean", fmt::format("{}", *info.alpha_mean));
  for (const InputFile& file : input.hidden) add("hides", file.path);
  if (input.txi) add("TXI file", input.txi->path);
  if (const std::optional<Txi>& txi = info.txi()) {
    std::string_view label = "TXI";
    for (const Txi::Entry& entry : txi->entries()) add(std::exchange(label, ""), entry.word + ' ' + entry.value);
  }
  return text;
}

int run_info(const Arguments& arguments) {
  const Executor executor(threads_of(arguments));
  const std::vector<Input> inputs = inputs_of(arguments, list_options_of(arguments));
  const auto count_of = [&](InputType type) {
    return std::count_if(inputs.begin(), inputs.end(), [&](const Input& input) { return input.type == type; });
  };
  const bool as_json = arguments.has("json");
  const bool is_single = count_of(InputType::texture) == 1;
  FindingPrinter printer;
  if (is_single) printer.show_details();
  std::uint64_t described = 0;
  std::uint64_t failed = 0;
  std::uint64_t memory_bytes = 0;
  describe_inputs(inputs, repairs_of(arguments), executor, [&](const Input& input, const Description& description) {
    const std::optional<TextureInfo>& info = description.info;
    const bool has_failed = !info && first_error(description.findings) != nullptr;
    if (as_json && (info || has_failed)) print_result(apps::json_line(input, description));
    if (!as_json && info) {
      print_result(is_single ? details(input, *info)
                             : (described == 0 ? table_heading() : "") + table_row(input, *info));
    }
    if (!as_json || !info) printer.print(input.file.path, info ? info->findings : description.findings);
    described += info ? 1 : 0;
    failed += has_failed ? 1 : 0;
    memory_bytes += info ? info->memory_bytes : 0;
  });
  printer.finish();

  const auto others = count_of(InputType::txi) + count_of(InputType::resource) + count_of(InputType::other);
  if (!as_json && (inputs.size() != 1 || others > 0)) {
    print_result(fmt::format("{}, {} of texture memory{}{}\n", apps::counted(described, "texture"),
                             apps::bytes_text(memory_bytes), failed > 0 ? fmt::format("; {} failed", failed) : "",
                             others > 0 ? fmt::format("; {} passed over", apps::counted(others, "other file")) : ""));
  }
  return failed > 0 ? exit_failure : exit_success;
}

}  // namespace

Verb info_verb() {
  return {.name = "info",
          .summary = "List textures with their format, size and memory",
          .usage = {"INPUT... [options]"},
          .details =
              "Only headers are read, so even a whole install is quick. For an install it lists the texture "
              "that the game would load under each name, and those that it hides.",
          .options = with_input_options({{"game", "GAME", "With nwnee, take standard DDS files as bottom row first"},
                                         library_option("swap-aspect"),
                                         library_option("salvage"),
                                         json_option(),
                                         threads_option()}),
          .examples = {"swpc_tex_tpa.erf --match \"lts_*\"", "wall.tpc --json", "swpc_tex_tpa.erf/LTS_glass01.tpc"},
          .run = run_info};
}

}  // namespace retrotex::cli
