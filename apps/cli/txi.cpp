#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/verb.hpp"
#include "common/json.hpp"
#include "common/text.hpp"
#include "retrotex/batch.hpp"

namespace retrotex::cli {
namespace {

TxiEdit edit_of(const Arguments& arguments) {
  const std::optional<Txi> from =
      arguments.has("from") ? std::optional(load_txi(arguments.value("from")).value_or(Txi())) : std::nullopt;
  if (from && from->blank() && !arguments.has("force")) {
    throw UsageError(
        fmt::format("{} has no TXI to copy; add --force to empty the targets' TXIs", arguments.value("from")));
  }
  TxiEdit edit = [from, unset = arguments.values("unset"), set = arguments.values("set")](Txi& txi) {
    if (from) txi = *from;
    for (const std::string& word : unset) {
      if (word.find_first_of(" \t") != std::string::npos) throw UsageError("--unset takes one word, with no value");
      txi.unset(word);
    }
    for (const std::string& text : set) {
      const Txi line(text);
      if (line.entries().size() != 1 || line.entries()[0].value.empty() || text.find_first_of("\r\n") != text.npos) {
        throw UsageError("--set takes a word and its value, on one line: --set \"mipmap 0\"");
      }
      const std::size_t start = text.find_first_not_of(" \t");
      txi.set(text.substr(start, line.entries()[0].word.size()), line.entries()[0].value);
    }
  };
  Txi trial;
  edit(trial);  // Shows wrong usage before any file is touched.
  return edit;
}

void print_hidden(const TxiRecord& record) {
  for (const std::string& path : record.in_use.hidden) {
    print_message(printable(fmt::format("{}: {} hides the TXI in {}", record.path, record.in_use.path, path)) + '\n');
  }
}

// One input gives its bare text, so that it can be saved to a file.
void print_text(const TxiRecord& record, bool is_single) {
  const Txi txi = record.in_use.txi.value_or(Txi());
  if (txi.blank()) {
    if (is_single) print_message(printable(record.path) + ": no TXI\n");
    return;
  }
  std::string_view raw = txi.text();
  std::string text = printable_lines(raw.substr(0, raw.find_last_not_of('\0') + 1));
  if (!text.ends_with('\n')) text += '\n';
  print_result(is_single ? text : fmt::format("# {}\n{}\n", printable(record.in_use.path), text));
}

int run_txi(const Arguments& arguments) {
  const bool edits = arguments.has("set") || arguments.has("unset") || arguments.has("from");
  const TxiEditOptions options{.force = arguments.has("force"), .dry_run = arguments.has("dry-run")};
  if (!edits && (options.force || options.dry_run))
    throw UsageError("--force and --dry-run go with --set, --unset or --from");
  const TxiEdit edit = edit_of(arguments);
  const std::vector<TxiRecord> records = edit_txis(inputs_of(arguments, list_options_of(arguments)), edit, options);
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
      if (record.changed)
        print_result(
            fmt::format("{} {}\n", options.dry_run ? "would change" : "changed", printable(record.in_use.path)));
    }
  }
  printer.finish();
  if (edits && changed == 0 && failed == 0) print_message("nothing needed changing\n");
  return failed > 0 ? exit_failure : exit_success;
}

}  // namespace

Verb txi_verb() {
  return {.name = "txi",
          .summary = "Print or edit the TXI settings of textures",
          .usage = {"INPUT... [options]"},
          .details =
              "A TXI is a few lines of text that tell the game how to draw a texture. This command prints the one that "
              "the game would use, which is the NAME.txi file if there is one, and otherwise the text inside a TPC. "
              "The options change that text where it is, and leave the pixels and all other lines alone.",
          .options = with_input_options(
              {{.name = "set",
                .value_name = "\"WORD VALUE\"",
                .help = "Add this line, or replace the one that starts with WORD. May be repeated",
                .repeats = true},
               {.name = "unset",
                .value_name = "WORD",
                .help = "Remove the line that starts with WORD. May be repeated",
                .repeats = true},
               {"from", "FILE", "Replace the whole text with that of this TXI file, or with this texture's TXI"},
               {"dry-run", "", "Say which files would change, and write nothing"},
               {"force", "", "Also change read-only files, and make edits that do not suit the texture"},
               json_option()}),
          .examples = {"armour.tpc --set \"envmaptexture CM_Baremetal\"", "armour.tpc",
                       "Override --match \"lts_*\" --unset blending"},
          .run = run_txi};
}

}  // namespace retrotex::cli
