#include "retrotex/mod.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/findings/batch.hpp"
#include "games/game_profile.hpp"
#include "inputs/companions.hpp"
#include "inputs/mod_data.hpp"
#include "inputs/selection.hpp"
#include "platform/paths.hpp"
#include "retrotex/context.hpp"

namespace retrotex {
namespace {

/// Keeps the order of both lists, and needs no room for a copy of either.
template <class Test>
void move_if(Inputs& from, Inputs& to, const Test& test) {
  auto kept = from.begin();
  for (Input& input : from) {
    if (test(input)) {
      to.push_back(std::move(input));
    } else if (&*kept++ != &input) {
      kept[-1] = std::move(input);
    }
  }
  from.erase(kept, from.end());
}

void strip_suffix(Input& file, std::span<const std::string> suffixes) {
  const std::string_view stem = stem_of(file.relative_path);
  const std::string_view bare = without_suffix(stem, suffixes);
  // A layer picture has the ending before ".layers" if it was renamed by hand, and after it if an upscaler was given
  // it.
  const std::string name = fold_case(bare).ends_with(layers_ending)
                               ? std::string(without_suffix(without_extension(bare), suffixes)).append(layers_ending)
                               : std::string(bare);
  if (name == stem) return;
  file.name = name;
  file.relative_path.replace(static_cast<std::size_t>(stem.data() - file.relative_path.data()), stem.size(), name);
}

void add_files(const ModData& mod, std::vector<const Input*>& files) {
  for (const std::span<const Input> list : {mod.inputs(), mod.unselected(), mod.excluded()}) {
    for (const Input& file : list) files.push_back(&file);
  }
}

}  // namespace

ReadOptions read_options_of(const ListOptions& options, const Repairs& repairs) {
  ReadOptions reading{.salvage = repairs.salvage, .swap_aspect = repairs.swap_aspect, .game = options.game};
  if (options.dds_rows) {
    reading.dds_row_order = *options.dds_rows;
    reading.dds_row_source = RowOrderSource::option;
  } else if (options.game && profile_of(*options.game).dds_row_order == RowOrder::bottom_first) {
    reading.dds_row_order = RowOrder::bottom_first;
    reading.dds_row_source = RowOrderSource::game;
  }
  return reading;
}

Input input_named(const std::string& path) {
  return {.file = {.path = path}, .relative_path = std::string(last_part(path)), .name = std::string(stem_of(path))};
}

ModData::ModData(const Mod* mod, std::span<const std::string> paths, ListOptions options, bool looks_around)
    : paths_(paths.begin(), paths.end()), options_(std::move(options)), listed_(list_paths(paths, options_)) {
  name_and_orient(listed_.files, mod);
  name_and_orient(listed_.neighbours, mod);
  looks_around ? list_surroundings() : listed_.installs.clear();
  for (Inputs* files : {&listed_.files, &listed_.neighbours}) {
    move_if(*files, excluded_, [&](const Input& file) { return is_excluded(file, options_); });
  }
  sort_out_screenshots(listed_.files, options_,
                       [&](const Input& file) { return !usage().mentions_of(lookup_name(file)).empty(); });
  const std::unordered_set<const Input*> companions = link_companions(listed_, options_);
  move_if(listed_.files, listed_.neighbours,
          [&](const Input& file) { return companions.contains(&file) || !is_matched(file, options_); });
  inherit_txis();
  if (listed_.files.empty() && !paths.empty() && !options_.match.empty()) {
    const std::string message = fmt::format("nothing matches {}", options_.match.front());
    listed_.files.push_back(place_input(paths.front(), {batch_finding("no-match", message)}));
  }
}

void ModData::name_and_orient(Inputs& files, const Mod* mod) const {
  const ReadOptions unplaced = read_options_of(options_);
  for (Input& file : files) {
    file.mod = {std::shared_ptr<const Mod>(), mod};  // Owning it would keep it alive for ever.
    if (!options_.strip_suffixes.empty() && (file.type == InputType::texture || file.type == InputType::txi)) {
      strip_suffix(file, options_.strip_suffixes);
    }
    if (unplaced.dds_row_source == RowOrderSource::option || file.dds_row_source == RowOrderSource::guess) {
      file.dds_row_order = unplaced.dds_row_order;
      file.dds_row_source = unplaced.dds_row_source;
    }
  }
}

void ModData::list_surroundings() {
  if (!listed_.projects.empty()) {
    ListOptions rest{.game = options_.game, .skip = options_.skip};
    rest.skip.insert(rest.skip.end(), paths_.begin(), paths_.end());
    surroundings_.emplace_back(nullptr, std::vector(listed_.projects.begin(), listed_.projects.end()), rest, false);
  }
  if (options_.against.empty()) return;
  const ListOptions listing{.game = options_.game, .copies_other_files = true};
  for (const Input& file : surroundings_.emplace_back(nullptr, options_.against, listing, false).inputs()) {
    if (file.type == InputType::place && first_error(file.findings) != nullptr) listed_.files.push_back(file);
  }
}

void ModData::inherit_txis() {
  for (Input& texture : listed_.files) {
    if (texture.type != InputType::texture || texture.txi || texture.inherited_txi || embeds_txi(texture.file))
      continue;
    const Input* const self = &texture;
    const auto is_other = [&](const InputFile& file) { return file.path != texture.file.path; };
    const InputFile* settings = settings_among({&self, 1}, is_other);
    if (settings == nullptr && !texture.install)
      settings = settings_among(files_around_named(lookup_name(texture)), is_other);
    if (settings != nullptr) texture.inherited_txi = std::make_shared<const InputFile>(*settings);
  }
}

const std::list<ModData>& ModData::installs() const {
  std::call_once(installs_once_, [&] {
    for (const std::string& install : listed_.installs)
      installs_.emplace_back(nullptr, std::span(&install, 1), ListOptions{.skip = options_.skip}, false);
  });
  return installs_;
}

const NameIndex& ModData::index() const {
  std::call_once(index_once_, [&] {
    index_.emplace(std::initializer_list<std::span<const Input>>{inputs(), unselected()});
  });
  return *index_;
}

std::vector<const Input*> ModData::files_named(std::string_view name) const {
  return index().named(name);
}

const Input* ModData::find_plt_named(std::string_view name, const FileTest& test) const {
  std::call_once(plts_once_, [&] {
    plts_ = NameIndex({inputs(), unselected()},
                      [](const Input& file) { return kind_by_extension(file.relative_path) == Kind::plt; });
  });
  return plts_->find(name, test);
}

std::vector<const Input*> ModData::files_around_named(std::string_view name) const {
  std::vector<const Input*> files;
  for (const std::list<ModData>* mods : {&surroundings_, &installs()}) {
    for (const ModData& mod : *mods) std::ranges::copy(mod.files_named(name), std::back_inserter(files));
  }
  return files;
}

bool ModData::has_whole_install() const {
  return listed_.has_whole_install || std::ranges::any_of(surroundings_, &ModData::has_whole_install) ||
         std::ranges::any_of(installs(), &ModData::has_whole_install);
}

const Usage& ModData::usage(const Executor& executor) const {
  std::call_once(usage_once_, [&] {
    std::vector<const Input*> files;
    add_files(*this, files);
    for (const ModData& mod : surroundings_) add_files(mod, files);
    usage_.emplace(files, executor);
  });
  return *usage_;
}

Mod::Mod(std::span<const std::string> paths, ListOptions options)
    : data_(std::make_unique<ModData>(this, paths, std::move(options))) {}

Mod::~Mod() = default;

std::span<const Input> Mod::inputs() const {
  return data_->inputs();
}

void Mod::read_references(const Executor& executor) const {
  data_->usage(executor);
}

std::vector<Input> list_inputs(std::span<const std::string> paths, const ListOptions& options) {
  const auto mod = std::make_shared<const Mod>(paths, options);
  std::vector<Input> inputs(mod->inputs().begin(), mod->inputs().end());
  for (Input& input : inputs) input.mod = mod;
  return inputs;
}

}  // namespace retrotex
