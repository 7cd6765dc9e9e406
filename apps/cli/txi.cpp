#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/verb.hpp"
#include "common/json.hpp"
#include "common/text.hpp"
#include "core/text.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"
#include "retrotex/batch.hpp"

namespace retrotex::cli {
namespace {

// A texture gives its TXI, and any other file its text.
Txi txi_from(const std::string& path) {
  std::vector<Input> inputs = list_inputs(std::span(&path, 1));
  if (inputs.size() != 1) throw UsageError("--from takes one file");
  if (!kind_by_extension(path)) inputs[0].type = InputType::txi;
  try {
    const Txi txi = read_txi(inputs[0]).txi.value_or(Txi());
    return txi.text().starts_with(utf8_byte_order_mark) ? txi.for_game() : txi;
  } catch (const Error& error) {
    throw failure_in(path, error.finding());
  }
}

TxiEdit edit_of(const Arguments& arguments) {
  const std::optional<Txi> from =
      arguments.has("from") ? std::optional(txi_from(arguments.value("from"))) : std::nullopt;
  TxiEdit edit = [from, unset = arguments.values("unset"), set = arguments.values("set")](Txi& txi) {
    if (from) txi = *from;
    for (const std::string& word : unset) {
      if (word.find_first_of(" \t") != std::string::npos) throw UsageError("--unset takes one word, with no value");
      txi.unset(word);
    }
    for (const std::string& text : set) {
      const std::string_view line = trimmed(text);
      const std::size_t blank = line.find_first_of(" \t");
      if (blank == std::string_view::npos) throw UsageError("--set takes a word and its value: --set \"mipmap 0\"");
      txi.set(line.substr(0, blank), trimmed(line.substr(blank)));
    }
  };
  Txi trial;
  edit(trial);  // Shows wrong usage before any file is touched.
  return edit;
}

void print_hidden(const TxiRecord& record) {
  for (const std::string& path : record.in_use.hidden) {
    print_message(apps::printable(fmt::format("{}: {} hides the TXI in {}", record.path, record.in_use.path, path)) +
                  '\n');
  }
}

// One input gives its bare text, so that it can be saved to a file.
void print_text(const TxiRecord& record, bool is_single) {
  const Txi txi = record.in_use.txi.value_or(Txi());
  if (txi.blank()) {
    if (is_single) print_message(apps::printable(record.path) + ": no TXI\n");
    return;
  }
  std::string_view raw = txi.text();
  std::string text = apps::printable_lines(raw.substr(0, raw.find_last_not_of('\0') + 1));
  if (!text.ends_with('\n')) text += '\n';
  print_result(is_single ? text : fmt::format("# {}\n{}\n", apps::printable(record.in_use.path), text));
}

int run_txi(const Arguments& arguments) {
  const bool edits = arguments.has("set") || arguments.has("unset") || arguments.has("from");
  const TxiEdit edit = edit_of(arguments);
  const std::vector<TxiRecord> records = edit_txis(inputs_of(arguments), edit);
  FindingPrinter printer;
  std::size_t changed = 0;
  std::size_t failed = 0;
  for (const TxiRecord& record : records) {
    printer.print(record.path, record.findings);
    const bool has_failed = first_error(record.findings) != nullptr;
    changed += record.changed ? 1 : 0;
    failed += has_failed ? 1 : 0;
    if (!has_failed && record.in_use.path.empty()) continue;  // A warning about a folder or an archive.
    if (arguments.has("json")) {
      print_result(apps::json_line(record));
    } else if (!has_failed) {
      print_hidden(record);
      if (!edits) print_text(record, records.size() == 1);
      if (record.changed) print_result(fmt::format("changed {}\n", apps::printable(record.in_use.path)));
    }
  }
  printer.finish();
  if (edits && changed == 0 && failed == 0) print_message("nothing needed changing\n");
  return failed > 0 ? exit_failure : exit_success;
}

}  // namespace

Verb txi_verb() {
  return {
      .name = "txi",
      .summary = "Print or edit the TXI settings of textures",
      .usage = {"INPUT... [options]"},
      .details =
          "It takes the TXI that the game would use: a loose one, else a TPC's own. An edit is made in place "
          "and in one step, and leaves the pixels and all other lines as they are.",
      .options = {{.name = "set",
                   .value_name = "\"WORD VALUE\"",
                   .help = "Rewrite the word's line, or add it. May be repeated",
                   .repeats = true},
                  {.name = "unset", .value_name = "WORD", .help = "Remove the word. May be repeated", .repeats = true},
                  {"from", "FILE", "Replace the text with this file's, or with this texture's TXI"},
                  match_option(),
                  json_option()},
      .examples = {"armour.tpc --set \"envmaptexture CM_Baremetal\"", "armour.tpc",
                   "Override --match \"lts_*\" --unset blending"},
      .run = run_txi};
}

}  // namespace retrotex::cli
