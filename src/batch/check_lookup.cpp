#include "batch/check_lookup.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "inputs/reading.hpp"
#include "inspect/set_rules.hpp"
#include "platform/failures.hpp"

namespace retrotex {

NameLookup::NameLookup(std::span<const Input> inputs, std::span<const std::string> against)
    : index_{inputs}, against_(nullptr, against, {.copies_other_files = true}, false) {
  for (const Input& input : inputs) {
    if (input.mod && std::ranges::count(mods_, &input.mod->data()) == 0) mods_.push_back(&input.mod->data());
  }
}

bool NameLookup::has_whole_install() const {
  return against_.has_whole_install() || std::ranges::any_of(mods_, &ModData::has_whole_install);
}

std::vector<const Input*> NameLookup::files_named(const std::string& name) const {
  std::vector<const Input*> files = index_.named(name);
  std::ranges::copy(against_.files_named(name), std::back_inserter(files));
  for (const ModData* mod : mods_) {
    std::ranges::copy(mod->files_named(name), std::back_inserter(files));
    std::ranges::copy(mod->files_around_named(name), std::back_inserter(files));
  }
  return files;
}

const Supply& NameLookup::supply_of(const std::string& name) {
  const auto [known, is_new] = supplies_.try_emplace(name);
  Supply& supply = known->second;
  if (!is_new) return supply;

  const auto note_extension = [&](const InputFile& file) {
    const std::string extension = lower_extension(file.path);
    supply.has_tga |= extension == "tga";
    supply.has_plt |= extension == "plt";
    supply.has_material |= extension == "mtr";
  };
  const Input* txi = nullptr;
  for (const Input* file : files_named(name)) {
    if (file->type == InputType::place) continue;
    note_extension(file->file);
    std::ranges::for_each(file->hidden, note_extension);
    if (file->type == InputType::txi) txi = file;
    // A TXI that the game itself ships is taken on trust.
    const bool is_games_txi = file->type == InputType::txi && file->install && !is_on_disk(file->file);
    supply.has_texture |= file->type == InputType::texture || is_games_txi;
  }
  if (supply.has_texture || txi == nullptr) return supply;
  const HasTexture has_other = [&](const std::string& other) { return has_texture(other); };
  failure_of([&] { supply.has_texture = stands_alone(name, read_txi_file(txi->file), has_other); });
  return supply;
}

}  // namespace retrotex
