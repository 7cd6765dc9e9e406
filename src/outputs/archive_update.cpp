#include "outputs/archive_update.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "archives/erf_writer.hpp"
#include "core/findings/batch.hpp"
#include "core/text.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"
#include "retrotex/inputs.hpp"

namespace retrotex {
namespace {

struct Cancelled {};

Resource resource_named(std::string_view file_name) {
  std::optional<Resource> resource = resource_of(file_name);
  if (resource) return std::move(*resource);
  throw Error(batch_finding("not-a-resource", fmt::format("an archive cannot hold a file such as {}", file_name)));
}

}  // namespace

ArchiveUpdate::ArchiveUpdate(const std::string& path, Use use, const std::atomic<bool>* cancel)
    // Where the path is a link, the archive that it leads to is the one to lock and to replace.
    : path_(os::status_of(path).type == os::FileType::missing ? path : os::real_path(path)), cancel_(cancel) {
  if (use == Use::change) take_lock();
  exists_ = os::status_of(path_).type != os::FileType::missing;
  if (!exists_) {
    header_ = new_erf_header(lower_extension(path)).value_or(ErfHeader());
  } else if (const auto failure = failure_of([&] { read_existing(); })) {
    throw failure_in(path, *failure);
  }
}

void ArchiveUpdate::take_lock() {
  const std::string folder = folder_of(path_);
  make_folders(folder);
  std::optional<os::Lock> lock = wait_for_lock(path_, cancel_);
  if (!lock) return;
  lock_.emplace(std::move(*lock));
  remove_abandoned_files(folder, Folder(folder));
}

void ArchiveUpdate::read_existing() {
  Archive archive = read_archive(std::make_shared<OpenFile>(path_), path_);
  if (!archive.erf_header) throw Error(batch_finding("not-writable", "it is not an ERF, MOD, HAK or SAV archive"));
  if (const Finding* error = first_error(archive.findings)) throw Error(*error);
  header_ = std::move(*archive.erf_header);
  members_ = std::move(archive.members);
  for (std::size_t index = 0; index < members_.size(); ++index) {
    members_[index].open();
    by_name_.emplace(ascii_lower(members_[index].file_name), index);
  }
}

std::string ArchiveUpdate::member_name(std::string_view file_name) const {
  const Resource resource = resource_named(file_name);
  require_storable(header_, resource);
  // A name that differs from its resource's was made by unpacking, and may number a duplicate.
  return resource.name == stem_of(file_name) ? file_name_of(resource) : std::string(file_name);
}

std::shared_ptr<const ByteSource> ArchiveUpdate::existing(const std::string& name) const {
  const auto found = by_name_.find(ascii_lower(name));
  return found == by_name_.end() ? nullptr : members_[found->second].open();
}

std::vector<std::string> ArchiveUpdate::existing_names() const {
  std::vector<std::string> names(members_.size());
  std::ranges::transform(members_, names.begin(), &Member::file_name);
  return names;
}

void ArchiveUpdate::remove(const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (const auto found = by_name_.find(ascii_lower(name)); found != by_name_.end()) removed_.insert(found->second);
}

void ArchiveUpdate::require_room(std::uint64_t count, std::uint64_t size_bytes,
                                 const std::vector<std::string>& replaced) const {
  count += members_.size() - replaced.size();
  for (const Member& member : members_) size_bytes += member.size_bytes;
  for (const std::string& name : replaced) size_bytes -= existing(name)->size();
  checked_erf_bytes(header_, count, size_bytes);
}

void ArchiveUpdate::put(std::size_t rank, const std::string& name, std::shared_ptr<const ByteSource> source) {
  const std::uint64_t size_bytes = source->size();
  Member member{resource_named(name), std::move(source), 0, size_bytes, name};
  const std::lock_guard lock(mutex_);
  new_members_.push_back({{rank, new_members_.size()}, std::move(member)});
}

void ArchiveUpdate::put(std::size_t rank, const std::string& name, const Bytes& bytes) {
  Resource resource = resource_named(name);
  const std::lock_guard lock(mutex_);
  try {
    checked_erf_bytes(header_, new_members_.size() + 1, spool_bytes_ + bytes.size());
    if (!spool_) spool_.emplace(path_);
    spool_->write(bytes.span());
  } catch (const Error& error) {
    throw FatalError(error.finding());
  }
  new_members_.push_back(
      {{rank, new_members_.size()}, {std::move(resource), nullptr, spool_bytes_, bytes.size(), name}});
  spool_bytes_ += bytes.size();
}

std::vector<const Member*> ArchiveUpdate::final_members() {
  std::ranges::sort(new_members_, {}, &NewMember::rank);
  const auto spool = spool_ ? std::make_shared<OpenFile>(spool_->temporary_path()) : nullptr;
  std::vector<const Member*> members = pointers_to(members_);
  for (const std::size_t index : removed_) members[index] = nullptr;
  std::unordered_set<std::string> added;
  for (auto& [rank, member] : new_members_) {
    const std::string name = ascii_lower(member.file_name);
    // Two textures of one name each bring the TXI that they share.
    if (!added.insert(name).second) continue;
    if (!member.file) member.file = spool;
    const auto old = by_name_.find(name);
    if (old == by_name_.end()) {
      members.push_back(&member);
    } else {
      member.resource = members_[old->second].resource;
      members[old->second] = &member;
    }
  }
  std::erase(members, nullptr);
  return members;
}

bool ArchiveUpdate::commit() {
  if (is_cancelled()) return false;
  if (new_members_.empty() && removed_.empty()) return true;
  PendingFile file(path_, Durability::on_disk);
  try {
    write_erf(header_, final_members(), [&](ByteSpan bytes) {
      if (is_cancelled()) throw Cancelled();
      file.write(bytes);
    });
  } catch (const Cancelled&) {
    return false;
  }
  // The members hold handles on the old archive and the spool, which Windows would not let go while they are open.
  by_name_.clear();
  members_.clear();
  new_members_.clear();
  spool_.reset();  // Its bytes need never reach the disk.
  file.publish(exists_);
  return true;
}

}  // namespace retrotex
