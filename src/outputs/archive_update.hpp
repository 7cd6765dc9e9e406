#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "archives/archive.hpp"
#include "platform/file_source.hpp"
#include "platform/pending_file.hpp"

namespace retrotex {

/// Adds and replaces members of an ERF, which need not exist yet. The file changes only in commit(), in one step.
/// Members are known by their file names, in any letter case. Everything here throws Error.
class ArchiveUpdate {
 public:
  enum class Use : std::uint8_t { look, change };

  /// For a change it waits until no other process is writing the archive, so that neither loses the other's members.
  /// Once `cancel`, which may be null, is true, nothing waits and nothing is committed.
  ArchiveUpdate(const std::string& path, Use use, const std::atomic<bool>* cancel);

  const ErfHeader& header() const { return header_; }
  /// The file name of the member that a file of this name becomes.
  std::string member_name(std::string_view file_name) const;
  /// What the archive held under this name at the start, or null.
  std::shared_ptr<const ByteSource> existing(const std::string& name) const;
  /// The names of all that it held at the start.
  std::vector<std::string> existing_names() const;
  /// Refuses members that would not fit beside those that are not among `replaced`.
  void require_room(std::uint64_t count, std::uint64_t size_bytes, const std::vector<std::string>& replaced) const;

  /// Any thread may call these. New members follow the old ones by `rank`, whatever the order of the calls.
  void put(std::size_t rank, const std::string& name, std::shared_ptr<const ByteSource> source);
  /// The bytes wait on disk, so memory does not grow with the archive.
  void put(std::size_t rank, const std::string& name, const Bytes& bytes);

  /// Takes out what the archive held under this name at the start, unless put() replaces it.
  void remove(const std::string& name);

  /// False if it was cancelled.
  bool commit();

 private:
  struct NewMember {
    std::pair<std::uint32_t, std::uint32_t> rank;  ///< The caller's, and then the order of arrival.
    Member member;                                 ///< With no file where it lies in the spool.
  };

  bool is_cancelled() const { return cancel_ != nullptr && *cancel_; }
  void take_lock();
  void read_existing();
  std::vector<const Member*> final_members();

  std::string path_;
  const std::atomic<bool>* cancel_;
  std::optional<os::Lock> lock_;
  ErfHeader header_;
  std::vector<Member> members_;
  std::unordered_map<std::string, std::size_t> by_name_;
  bool exists_ = false;

  std::mutex mutex_;
  std::optional<PendingFile> spool_;
  std::uint64_t spool_bytes_ = 0;
  std::set<std::size_t> removed_;
  std::deque<NewMember> new_members_;  // These hold the spool open, so they must go before it does.
};

}  // namespace retrotex
