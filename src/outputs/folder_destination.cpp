#include <deque>
#include <set>

#include "core/text.hpp"
#include "inputs/enclosure.hpp"
#include "inputs/reading.hpp"
#include "outputs/destination.hpp"
#include "platform/failures.hpp"
#include "platform/file_source.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

// Each folder is read once, so a new file costs no further look at the disk.
class FolderDestination final : public Destination {
 public:
  FolderDestination(const Target& target, const BatchOptions& options)
      : target_(target), lowers_case_(options.lower_case) {
    FolderCache above;
    is_nwn_ = enclosure_of(target.path, above).is_nwn;
  }

  // A subfolder that is there already keeps its spelling, so that its files are not split between two.
  std::string name_for(const std::string& relative_path) override {
    const std::string folder = folder_of(relative_path);
    if (!lowers_case_) return relative_path;
    return folder.empty() || !is_folder(path_of(folder)) ? lower_case(relative_path)
                                                         : join(folder, lower_case(last_part(relative_path)));
  }

  std::string path_of(const std::string& name) const override { return join(target_.path, name); }

  std::optional<RowOrder> dds_row_order() const override {
    return is_nwn_ ? std::optional(RowOrder::bottom_first) : std::nullopt;
  }

  std::optional<InputFile> existing(const std::string& name) override {
    const std::string wanted = path_of(name);
    const std::string folder = folder_of(wanted);
    const Folder::Entry* entry = folders_.at(folder).find(last_part(wanted));
    if (entry == nullptr) return {};
    // A name that the user has spelt out means just that file.
    if (name != target_.file_name) return InputFile{join(folder, entry->name)};
    const bool is_there = entry->name == name || os::status_of(wanted).type != os::FileType::missing;
    return is_there ? std::optional(InputFile{wanted}) : std::nullopt;
  }

  std::vector<std::string> namesakes_of(const std::string& name) override {
    std::vector<std::string> names;
    for (const Folder::Entry& entry : folders_.at(folder_of(path_of(name))).with_stem(stem_of(name))) {
      const std::optional<Kind> kind = kind_by_extension(entry.name);
      if (kind && kind != kind_by_extension(name) && entry.type != os::FileType::folder)
        names.push_back(join(folder_of(name), entry.name));
    }
    return names;
  }

  bool is_at(const std::string& name, const InputFile& file) override {
    const std::optional<InputFile> old = existing(name);
    if (!old || !is_on_disk(file)) return false;
    const std::string identity = folders_.identity_of(old->path);
    // Replacing the file that an input links to changes that input too.
    return identity == folders_.identity_of(file.path) ||
           (folders_.is_link(file.path) && identity == os::real_path(file.path));
  }

  Digest current_stamp(const std::string& name) override {
    const Digest stamp = stamp_of(os::status_of(final_path(name)));
    return stamp != unknown_digest || !lowers_case_ ? stamp : stamp_of(os::status_of(path_of(name)));
  }

  void tidy_beside(const std::string& name) override {
    const std::string folder = folder_of(path_of(name));
    const std::lock_guard lock(mutex_);
    if (tidied_.insert(folder).second) remove_abandoned_files(folder, folders_.at(folder));
  }

  void put(std::size_t /*rank*/, std::span<const NewFile> files, Durability durability) override {
    std::deque<PendingFile> pending;
    for (const NewFile& file : files) pending.emplace_back(final_path(file.name), durability).write(*file.content);
    std::vector<std::string> made;
    try {
      for (std::size_t index = files.size(); index-- > 0;) {
        if (publish(pending[index], files[index])) made.push_back(path_of(files[index].name));
      }
    } catch (const Error&) {
      // Another run may have just written this very texture, and counts on its companions.
      if (!holds(files.front())) std::ranges::for_each(made, os::try_remove_file);
      throw;
    }
  }

  void remove(const std::string& name) override {
    if (os::status_of(final_path(name)).type != os::FileType::missing) os::remove_file(final_path(name));
  }

  bool respell(const std::string& name) override {
    const std::string path = final_path(name);
    if (path == path_of(name)) return false;
    const std::lock_guard lock(mutex_);
    return respelt_.insert(path).second && os::rename_file(path, path_of(name), false) == os::Renamed::done;
  }

 private:
  std::string final_path(const std::string& name) {
    const std::optional<InputFile> old = existing(name);
    return old ? old->path : path_of(name);
  }

  bool holds(const NewFile& file) {
    bool is_there = false;
    failure_of([&] { is_there = same_bytes(*file.content, OpenFile(final_path(file.name))); });
    return is_there;
  }

  // True if it made a new file.
  bool publish(PendingFile& pending, const NewFile& file) {
    if (existing(file.name)) {
      pending.publish(true);
      return false;
    }
    if (pending.publish_if_new()) return true;
    // Two textures of one name share a TXI, so it may have been written a moment ago.
    if (!file.is_shared || !holds(file)) throw exists_failure(path_of(file.name));
    return false;
  }

  const Target& target_;
  bool lowers_case_;
  bool is_nwn_ = false;
  FolderCache folders_;
  std::mutex mutex_;
  std::set<std::string> tidied_;
  std::set<std::string> respelt_;
};

}  // namespace

std::unique_ptr<Destination> folder_destination(const Target& target, const BatchOptions& options) {
  return std::make_unique<FolderDestination>(target, options);
}

}  // namespace retrotex
