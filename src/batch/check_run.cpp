#include "batch/check_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "core/findings/format.hpp"
#include "core/findings/inspection.hpp"
#include "core/limits.hpp"
#include "core/loops.hpp"
#include "core/text.hpp"
#include "games/game_profile.hpp"
#include "inputs/reading.hpp"
#include "inputs/roles.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

// Notepad adds .txt, and Windows then hides it.
bool is_txi_named_txt(const Input& input) {
  return input.type != InputType::place && ascii_lower(input.file.path).ends_with(".txi.txt");
}

// A file that is the only path is listed as a texture whatever it is.
InputType checked_type(const Input& input) {
  const bool is_no_texture = is_txi_named_txt(input) || can_name_textures(lower_extension(input.file.path));
  return input.type == InputType::texture && is_no_texture ? InputType::resource : input.type;
}

bool has_own_record(InputType type) {
  return type == InputType::texture || type == InputType::txi;
}

// A TXI in UTF-16 should not hide what else is wrong with it, or with its texture.
bool decode_txi(CheckedFile& file, const Finding& failure) {
  if (has_finding(file.record.findings, format_finding.code("utf16-txi")) ||
      (file.input->type != InputType::txi && !file.input->txi))
    return false;
  Input input = file.readable();
  InputFile& txi = input.txi ? *input.txi : input.file;
  const auto decode = [&] {
    txi.source = std::make_shared<MemorySource>(Bytes::copy_of(read_txi_in_any_encoding(txi).text()));
  };
  if (failure_of(decode)) return false;
  file.adjusted = std::make_shared<const Input>(std::move(input));
  file.record.findings.push_back(failure);
  return true;
}

// `--dds-rows top` cannot be meant for a file that retrotex has stored bottom row first for this game. Taking it so
// would make each --fix turn the file over again.
void trust_mark(CheckedFile& file, std::optional<Game> game) {
  if (!game || !profile_of(*game).loads(Kind::dds) || file.input->dds_row_source != RowOrderSource::option) return;
  Input input = *file.input;
  input.dds_row_source = RowOrderSource::guess;
  input.txi.reset();
  failure_of([&] {
    const TextureInfo info = describe_input(input);
    if (info.row_order_source != RowOrderSource::mark || info.row_order != profile_of(*game).dds_row_order) return;
    input.txi = file.input->txi;
    file.adjusted = std::make_shared<const Input>(input);
  });
}

// False if the texture must wait for more memory.
bool check_file(CheckedFile& file, std::optional<Game> game, std::uint64_t allowance_bytes, const Executor& executor) {
  if (!file.adjusted) trust_mark(file, game);
  const Input& input = file.readable();
  Findings found;
  bool waits = false;
  const std::optional<Finding> failure = failure_of([&] {
    if (input.type == InputType::txi) {
      found = check_txi(file.txi.emplace(read_txi(input).txi.value_or(Txi())));
    } else if (const std::optional<Texture> texture = read_input_within(input, {}, allowance_bytes)) {
      const TextureInfo& info = texture->info();
      found = check_texture(*texture, game, input.name, executor);
      file.record.memory_bytes = info.memory_bytes;
      file.txi = info.txi();
      file.texture = {info.kind, info.format, info.size, info.row_order_source == RowOrderSource::guess,
                      choose_role(input, info).confirmed(*texture)};
    } else {
      waits = true;
    }
  });
  if (failure && *failure == format_finding.code("utf16-txi") && decode_txi(file, *failure)) {
    return check_file(file, game, allowance_bytes, executor);
  }
  if (waits || (failure && was_crowded_out(*failure, allowance_bytes))) return false;
  if (failure && first_error(input.findings) == nullptr) file.add(*failure);
  std::ranges::move(found, std::back_inserter(file.record.findings));
  return true;
}

CheckedFile& add_file(CheckRun& run, const Input& input) {
  CheckedFile& file = run.files.emplace_back(CheckedFile{&input, lookup_name(input)});
  file.record = {input.file.path, checked_type(input), {}, input.findings};
  return file;
}

// An install lists only the texture that wins. A loser in the same folder, or in one that KOTOR 2 merges with it, is a
// clash that the user can mend.
void add_hidden_neighbours(CheckRun& run, const Input& input) {
  for (const InputFile& file : input.hidden) {
    const bool is_near = input.install == Game::kotor2 || folder_of(file.path) == folder_of(input.file.path);
    if (!is_near || !is_on_disk(file) || !kind_by_extension(file.path)) continue;
    Input& hidden = run.unlisted.emplace_back(input);
    hidden.file = file;
    hidden.relative_path = last_part(file.path);
    hidden.hidden.clear();
    hidden.inherited_txi = nullptr;
    add_file(run, hidden);
  }
}

// Files that are no textures come first, since a place that cannot be listed explains much of what follows.
void add_files(CheckRun& run, std::span<const Input> inputs) {
  for (const Input& input : inputs) {
    if (has_own_record(checked_type(input))) continue;
    CheckedFile& file = add_file(run, input);
    if (!is_txi_named_txt(input)) continue;
    file.add(inspection_finding(
        "txi-named-txt", fmt::format("its name ends in .txt, so no game reads it as {}", stem_of(input.file.path))));
  }
  for (const Input& other : run.lookup.against()) {
    const auto is_same = [&](const CheckedFile& file) { return file.record.path == other.file.path; };
    if (other.type == InputType::place && first_error(other.findings) && std::ranges::none_of(run.files, is_same)) {
      add_file(run, other);
    }
  }
  for (const Input& input : inputs) {
    if (!has_own_record(checked_type(input))) continue;
    add_file(run, input);
    if (input.type == InputType::texture) add_hidden_neighbours(run, input);
  }
}

}  // namespace

CheckRun::CheckRun(std::span<const Input> inputs, const CheckOptions& given, const Executor& executor)
    : options(given), lookup(inputs, given.against) {
  add_files(*this, inputs);
  for (const ModData* mod : lookup.mods()) mod->usage(executor);
  Files to_read;
  for (CheckedFile& file : files) {
    if (has_own_record(file.record.type)) to_read.push_back(&file);
  }
  std::mutex progress_mutex;
  std::size_t done = 0;
  for_each_within_budget(to_read.size(), executor, [&](std::size_t index, std::uint64_t allowance_bytes) {
    if (is_cancelled()) return true;
    if (!check_file(*to_read[index], options.game, allowance_bytes, executor)) return false;
    const std::lock_guard lock(progress_mutex);
    if (options.on_progress) options.on_progress(++done, to_read.size());
    return true;
  });
  if (is_cancelled()) return;
  check_pictures(*this);
  check_roles(*this);
  check_references(*this);
  check_namesakes(*this);
}

std::vector<CheckRecord> CheckRun::take_records() {
  std::vector<CheckRecord> records;
  for (CheckedFile& file : files) {
    if (file.is_selected && (has_own_record(file.record.type) || !file.record.findings.empty())) {
      records.push_back(std::move(file.record));
    }
  }
  return records;
}

bool is_packed_in_install(const Input& input) {
  return input.install && !is_on_disk(input.file);
}

std::string real_path_of(const InputFile& file) {
  std::string path = file.path;
  failure_of(
      [&] { path = file.archive.empty() ? os::real_path(path) : join(os::real_path(file.archive), last_part(path)); });
  return path;
}

Txi read_txi_in_any_encoding(const InputFile& file) {
  return txi_from_utf16(file.open()->read(0, limits::txi_bytes + 1).text());
}

std::span<const Mention> mentions_of(const CheckedFile& file) {
  return file.input->mod ? file.input->mod->data().usage().mentions_of(file.name) : std::span<const Mention>();
}

}  // namespace retrotex
