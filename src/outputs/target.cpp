#include "outputs/target.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "archives/erf_writer.hpp"
#include "containers/container.hpp"
#include "core/findings/batch.hpp"
#include "core/pixel_format.hpp"
#include "core/text.hpp"
#include "platform/failures.hpp"
#include "platform/folders.hpp"
#include "platform/paths.hpp"
#include "retrotex/batch.hpp"

namespace retrotex {
namespace {

// Nobody who types these wants a folder of that name.
constexpr std::array<std::string_view, 10> foreign_extensions{"jpg", "jpeg", "bmp", "webp", "gif",
                                                              "tif", "tiff", "ktx", "psd",  "txi"};

std::string unknown_extension(std::string_view extension) {
  std::vector<std::string_view> written;
  for (const Container* container : all_containers()) {
    const std::string_view own = container->extensions.front();
    if (container->is_written() && std::ranges::count(written, own) == 0) written.push_back(own);
  }
  return fmt::format("cannot write .{} files; choose .{}, or end a folder's name with /", extension,
                     fmt::join(written, ", ."));
}

void require(bool condition, std::string_view message) {
  if (!condition) throw UsageError(std::string(message));
}

// Any failure shows again, with its reason, when the output is written.
bool is_existing_folder(const std::string& path) {
  bool found = false;
  failure_of([&] { found = is_folder(path); });
  return found;
}

bool names_an_archive(const std::string& path) {
  const std::string extension = lower_extension(path);
  if (!is_archive_extension(extension) || is_existing_folder(path)) return false;
  require(new_erf_header(extension).has_value(),
          fmt::format("cannot write a .{} archive; choose .erf, .mod or .hak", extension));
  return true;
}

void validate_kind(const BatchOptions& options, const Target& target) {
  std::optional<Kind> kind = options.convert.kind;
  if (const std::optional<Kind> named = kind_by_extension(target.file_name)) {
    require(!kind || extension_of(*kind) == extension_of(*named),
            fmt::format("--to {} contradicts the extension of {}", name_of(kind.value_or(*named)), target.file_name));
    kind = kind.value_or(*named);
  }
  require(!options.split || !kind || is_picture(*kind), "--split writes pictures, so it needs --to png or --to tga");
  require(target.type != Target::Type::archive || kind != Kind::three_df, "an archive cannot hold 3DF files");
  if (!options.shared_palette && options.palette.empty()) return;
  require(!options.shared_palette || options.palette.empty(), "choose either --palette or --shared-palette");
  const std::optional<PixelFormat> format = options.convert.format;
  require((!kind || kind == Kind::three_df) && (!format || needs_table(*format)),
          fmt::format("--{} needs 3DF outputs in p8, ap88, yiq or ayiq8422",
                      options.shared_palette ? "shared-palette" : "palette"));
}

void validate_moving(const BatchOptions& options, const Target& target) {
  if (options.move_originals.empty()) return;
  require(target.type != Target::Type::stream, "--move-originals needs a file, a folder or an archive as the output");
  require(!is_archive_extension(lower_extension(options.move_originals)) || is_existing_folder(options.move_originals),
          "--move-originals takes a folder, not an archive");
  if (target.type == Target::Type::archive) return;
  bool is_output = without_trailing_separators(options.move_originals) == target.path;
  failure_of([&] { is_output = os::real_path(options.move_originals) == os::real_path(target.path); });
  require(!is_output, "--move-originals needs a folder other than the output's");
}

}  // namespace

Target target_of(const std::string& output) {
  require(!output.empty(), "the output's path is empty");
  if (output == standard_stream) return {Target::Type::stream};
  if (names_an_archive(output)) return {Target::Type::archive, output};
  if (!is_existing_folder(output)) {
    const std::string extension = lower_extension(output);
    if (const std::optional<Kind> kind = kind_by_extension(output)) {
      require(container_of(*kind).is_written(), unknown_extension(extension));
      const std::string folder = folder_of(output);
      return {names_an_archive(folder) ? Target::Type::archive : Target::Type::folder, folder,
              std::string(last_part(output))};
    }
    require(std::ranges::count(foreign_extensions, extension) == 0, unknown_extension(extension));
  }
  return {Target::Type::folder, std::string(without_trailing_separators(output))};
}

void validate(const BatchOptions& options) {
  validate(options.convert);
  const Target target = target_of(options.output);
  validate_kind(options, target);
  validate_moving(options, target);
  require(!options.all || !target.takes_one_texture(), "--all needs a folder or an archive as the output");
  require(options.like != standard_stream, "--like needs a file, a folder, an archive or an install");
  require(!options.prune || !target.takes_one_texture(), "--prune needs a folder or an archive as the output");
  require(!options.watch || options.move_originals.empty(),
          "--watch cannot be used with --move-originals, which would take each file away as it is saved");
  require(!options.watch || !options.dry_run, "--watch cannot be used with --dry-run");
  const ConvertOptions& convert = options.convert;
  require(!options.join || !(options.split || options.all || options.prune || !options.move_originals.empty() ||
                             convert.layer || convert.level || convert.sheet),
          "--join makes one texture, so it cannot be used with --split, --layer, --level, --sheet, --all, --prune or "
          "--move-originals");
  if (target.type != Target::Type::stream) return;
  require(!options.watch, "--watch needs a file, a folder or an archive as the output");
  require(!options.split, "--split writes several files, which standard output cannot hold");
  require(options.overwrite == Overwrite::never, "--force and --update do not apply to standard output");
}

void validate_two_paths(const std::string& input, const std::string& output) {
  const std::string extension = lower_extension(output);
  if (extension.empty()) return;
  const Target target = target_of(output);
  require(target.type != Target::Type::folder || !target.file_name.empty() || is_existing_folder(output),
          unknown_extension(extension));
  // `convert *.png` becomes two paths where there are two such files, and the second must survive that.
  if (extension != lower_extension(input) || os::status_of(output).type != os::FileType::file) return;
  const bool is_input =
      os::status_of(input).type == os::FileType::file && os::real_path(input) == os::real_path(output);
  Finding finding =
      is_input ? batch_finding("output-is-input", "the output is the input itself")
               : batch_finding("output-exists", fmt::format("{} already exists, and has the input's extension, as if "
                                                            "a wildcard had given both names",
                                                            output));
  finding.remedy = "to replace it, name it with -o and add --force";
  throw Error(std::move(finding));
}

ListOptions list_options_for(const BatchOptions& options) {
  const Target target = target_of(options.output);
  ListOptions list = options.listing;
  list.game = options.convert.game;
  list.is_flattened = target.type == Target::Type::archive;
  list.are_rivals = !options.prefer.empty();
  if (target.type == Target::Type::folder) list.bound_for = target.path.empty() ? "." : target.path;
  if (!target.takes_one_texture()) {
    list.skip.push_back(target.path);
    list.copies_other_files = options.all || target.type == Target::Type::archive;
  }
  if (!options.move_originals.empty()) list.skip.push_back(options.move_originals);
  return list;
}

}  // namespace retrotex
