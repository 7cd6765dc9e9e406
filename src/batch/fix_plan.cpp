#include "batch/fix_plan.hpp"

#include <algorithm>

#include "core/findings/catalogue.hpp"
#include "outputs/archive_update.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {

// The game's packs are put back by its installer, and every mod counts on what they hold.
bool FixPlan::belongs_to_game(const std::string& path, bool is_archive) {
  const std::string folder = folder_of(os::real_path(path));
  const std::string name = fold_case(last_part(folder));
  if (is_archive && fold_case(last_part(path)) == "patch.erf") return is_whole_install(folder, folders_);
  const std::string parent = folder_of(folder);
  if (name == (is_archive ? "texturepacks" : "ovr")) return is_whole_install(parent, folders_);
  return name == (is_archive ? "txpk" : "prt") && is_whole_install(folder_of(parent), folders_);
}

bool FixPlan::can_change(const InputFile& file) {
  if (file.path == standard_stream) return false;
  const bool is_member = !file.archive.empty();
  const std::string& path = is_member ? file.archive : file.path;
  const auto [known, is_new] = can_change_.try_emplace(path, false);
  bool& answer = known->second;
  if (!is_new) return answer;
  failure_of([&] {
    if (is_member) ArchiveUpdate(path, ArchiveUpdate::Use::look, nullptr).header();  // It refuses a RIM or a KEY.
    answer = !belongs_to_game(path, is_member);
  });
  return answer;
}

bool FixPlan::claim(const InputFile& file) {
  const auto take = [&](const Input& input) {
    if (!is_removed(input.file)) taken_.insert(fold_case(input.file.path));
  };
  if (taken_.empty()) {
    for (const CheckedFile& other : run.files) take(*other.input);
    for (const ModData* mod : run.lookup.mods()) {
      for (const auto files : {mod->inputs(), mod->unselected(), mod->excluded()}) std::ranges::for_each(files, take);
    }
  }
  const Folder::Entry* unlisted = nullptr;
  if (file.archive.empty() && !is_removed(file)) {
    failure_of([&] { unlisted = folders_.at(folder_of(file.path)).find(last_part(file.path)); });
  }
  return unlisted == nullptr && taken_.insert(fold_case(file.path)).second;
}

void FixPlan::add(CheckedFile& file, Mending mending) {
  if (!changed_.emplace(mending.stage, real_path_of(mending.changes.back().file)).second) return;
  for (const FileChange& change : mending.changes) {
    if (!change.content) removed_.insert(change.file.path);
  }
  mending.path = file.record.path;
  if (mending.name.empty()) mending.name = file.name;
  file.record.changes.push_back(mending.text);
  mendings_.push_back(std::move(mending));
}

void mark_fixable(CheckedFile& file, Mend mend) {
  for (Finding& finding : file.record.findings) finding.fixable |= type_of(finding).mend == mend;
}

FileChange writing_txi(InputFile file, std::string relative_path, const Txi& txi, bool is_new) {
  return {std::move(file), std::move(relative_path),
          [bytes = Bytes::copy_of(txi.text())](const Executor&) { return bytes; }, is_new};
}

std::string relative_path_of(const InputFile& txi, const CheckedFile& texture) {
  if (texture.input->mod && folder_of(txi.path) != folder_of(texture.record.path)) {
    for (const Input* file : texture.input->mod->data().files_named(texture.name)) {
      if (file->file.path == txi.path) return file->relative_path;
    }
  }
  return texture.input->relative_path;
}

}  // namespace retrotex
