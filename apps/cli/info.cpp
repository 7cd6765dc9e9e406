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
constexpr std::string_view row_format = "{:16}  {:10}  {:>11}  {:>6}  {:9}  {:>10}  {:9}  {}\n";

// No header says which way up a standard DDS is, so the order that was assumed is shown.
std::string kind_of(const TextureInfo& info) {
  return info.kind == Kind::dds ? fmt::format("dds {}", name_of(info.row_order)) : std::string(name_of(info.kind));
}

std::string table_heading() {
  return fmt::format(row_format, "KIND", "FORMAT", "SIZE", "LEVELS", "LAYOUT", "MEMORY", "ROLE", "PATH");
}

std::string table_row(const Input& input, const TextureInfo& info, const Purpose& purpose) {
  std::string text = fmt::format(row_format, kind_of(info), name_of(info.format), size_text(info.size), info.levels,
                                 apps::layout_text(info), apps::bytes_text(info.memory_bytes), name_of(purpose.role),
                                 printable(input.file.path));
  for (const InputFile& file : input.hidden) {
    text += fmt::format(row_format, "", "", "", "", "", "", "    hides", printable(file.path));
  }
  return text;
}

std::string_view row_order_evidence(RowOrderSource source) {
  switch (source) {
    case RowOrderSource::header:
      break;
    case RowOrderSource::option:
      return " (by --dds-rows)";
    case RowOrderSource::mark:
      return " (by the mark in the file)";
    case RowOrderSource::place:
      return " (by where it lies)";
    case RowOrderSource::game:
      return " (assumed for this game)";
    case RowOrderSource::guess:
      return " (assumed)";
  }
  return "";
}

std::string details(const Input& input, const TextureInfo& info, const Purpose& purpose) {
  std::string text = printable(input.file.path) + '\n';
  const auto add = [&](std::string_view name, std::string_view value) {
    text += fmt::format("  {:16} {}\n", printable(name), printable(value));
  };
  add("kind", name_of(info.kind));
  add("format", name_of(info.format));
  add("size", size_text(info.size));
  add("levels", std::to_string(info.levels));
  add("layout", apps::layout_text(info));
  for (const HeaderField& field : info.header) {
    if (field.name == "layers in use") add(field.name, field.value);
  }
  add("rows", fmt::format("{}{}", name_of(info.row_order), row_order_evidence(info.row_order_source)));
  add("memory", apps::bytes_text(info.memory_bytes));
  add("file", apps::bytes_text(info.file_bytes));
  if (info.alpha_mean) add("alpha mean", fmt::format("{}", *info.alpha_mean));
  add("role", fmt::format("{}, because {}", name_of(purpose.role), purpose.reason));
  for (const std::string& user : purpose.used_by) add(&user == purpose.used_by.data() ? "used by" : "", user);
  for (const std::string& path : shadowing_files_of(input)) add("hidden by", path);
  for (const InputFile& file : input.hidden) add("hides", file.path);
  if (!input.txi && info.loose_txi) add("TXI from", input.inherited_txi->path);
  if (input.txi) add("TXI file", input.txi->path);
  if (const std::optional<Txi>& txi = info.txi()) {
    std::string_view label = "TXI";
    for (const Txi::Entry& entry : txi->entries()) add(std::exchange(label, ""), entry.word + ' ' + entry.value);
  }
  return text;
}

class Presenter {
 public:
  Presenter(const Arguments& arguments, bool is_single)
      : as_json_(arguments.has("json")),
        wants_unused_(arguments.has("unused")),
        is_single_(is_single && !wants_unused_) {
    if (is_single) printer_.show_details();
  }

  void show(const Input& input, Description description) {
    std::optional<TextureInfo>& info = description.info;
    if (!info) return show_failure(input, description);
    if (wants_unused_ && !description.purpose->used_by.empty()) return;
    if (const std::optional<Finding> note = reflection_mask_note(*info); note && (is_single_ || as_json_))
      info->findings.push_back(*note);
    if (as_json_) {
      print_result(apps::json_line(input, description));
    } else {
      print_result(is_single_
                       ? details(input, *info, *description.purpose)
                       : (described_ == 0 ? table_heading() : "") + table_row(input, *info, *description.purpose));
      printer_.print(input.file.path, info->findings);
    }
    ++described_;
    memory_bytes_ += info->memory_bytes;
  }

  int finish(std::span<const Input> inputs) const {
    printer_.finish();
    const auto others = std::ranges::count_if(
        inputs, [](const Input& input) { return input.type != InputType::texture && input.type != InputType::place; });
    if (!as_json_ && (inputs.size() != 1 || others > 0 || wants_unused_)) {
      print_result(fmt::format(
          "{}, {} of texture memory{}{}\n", apps::counted(described_, wants_unused_ ? "unused texture" : "texture"),
          apps::bytes_text(memory_bytes_), failed_ > 0 ? fmt::format("; {} failed", failed_) : "",
          others > 0 && !wants_unused_ ? fmt::format("; {} passed over", apps::counted(others, "other file")) : ""));
    }
    if (wants_unused_ && described_ > 0) {
      print_message(
          "No model, material, table or TXI here names these. Scripts, other tables and the game's own files can still "
          "use them, so look before you delete any.\n");
    }
    return failed_ > 0 ? exit_failure : exit_success;
  }

 private:
  void show_failure(const Input& input, const Description& description) {
    const bool has_failed = first_error(description.findings) != nullptr;
    if (as_json_ && has_failed) print_result(apps::json_line(input, description));
    printer_.print(input.file.path, description.findings);
    failed_ += has_failed ? 1 : 0;
  }

  bool as_json_;
  bool wants_unused_;
  bool is_single_;
  FindingPrinter printer_;
  std::uint64_t described_ = 0;
  std::uint64_t failed_ = 0;
  std::uint64_t memory_bytes_ = 0;
};

int run_info(const Arguments& arguments) {
  const Executor executor(threads_of(arguments));
  const Mod mod(input_paths_of(arguments), list_options_of(arguments));
  Presenter presenter(arguments, std::ranges::count(mod.inputs(), InputType::texture, &Input::type) == 1);
  const auto show = [&](const Input& input, const Description& description) { presenter.show(input, description); };
  describe_inputs(mod.inputs(), repairs_of(arguments), executor, show, Purposes::wanted);
  return presenter.finish(mod.inputs());
}

}  // namespace

Verb info_verb() {
  return {
      .name = "info",
      .summary = "List textures with their format, size, memory and role",
      .usage = {"INPUT... [options]"},
      .details =
          "A texture's role is what it is for, such as a model's surface or an icon. retrotex works it out from the "
          "name, the TXI, and the models, materials and tables that use the texture. Name a single texture to see all "
          "its details. For a game's folder, the list has the texture that the game would load for each name, and says "
          "which others it hides.",
      .options = with_input_options(
          {{"game", "GAME", "Read the inputs as this game would. With nwnee, a standard DDS has its bottom row first"},
           library_option("against"),
           {"unused", "", "List only the textures that no model, material, table or TXI names"},
           library_option("swap-aspect"),
           library_option("salvage"),
           json_option(),
           threads_option()}),
      .examples = {"swpc_tex_tpa.erf --match \"lts_*\"", "wall.tpc --json", "swpc_tex_tpa.erf/LTS_glass01.tpc"},
      .run = run_info};
}

}  // namespace retrotex::cli
