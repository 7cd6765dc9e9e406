#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "outputs/digest.hpp"
#include "outputs/target.hpp"
#include "platform/pending_file.hpp"
#include "retrotex/batch.hpp"

namespace retrotex {

struct NewFile {
  std::string name;
  std::shared_ptr<const ByteSource> content;
  bool is_in_memory = true;  ///< Otherwise it is a file that holds no handle, and can be read much later.
  bool is_shared = false;    ///< Another texture of the batch may bring the same file.
};

/// Where the outputs of a batch go: a folder, an archive or standard output. It only stores; Writer says what may be
/// replaced. Names are relative to it, and what it tells of existing files is as things were at the start. Its
/// functions throw Error, and all but finish() may be called from several threads at once.
class Destination {
 public:
  virtual ~Destination() = default;

  /// The name under which it would hold a file with this relative path.
  virtual std::string name_for(const std::string& relative_path) { return relative_path; }
  /// The path of an output, as users see it.
  virtual std::string path_of(const std::string& name) const = 0;
  virtual std::optional<RowOrder> dds_row_order() const { return {}; }

  /// The games ignore letter case, so WALL.TPC is the output wall.tpc.
  virtual std::optional<InputFile> existing(const std::string& /*name*/) { return {}; }
  /// Of an archive. A folder gives none, since no rule applies to all that it holds.
  virtual std::vector<std::string> member_names() const { return {}; }
  /// The names of the textures with the same stem and another extension.
  virtual std::vector<std::string> namesakes_of(const std::string& /*name*/) { return {}; }
  /// Whether the file of this name exists and is that very file.
  virtual bool is_at(const std::string& /*name*/, const InputFile& /*file*/) { return false; }
  /// The stamp of the file as it is now. For a member, that is its archive's.
  virtual Digest current_stamp(const std::string& /*name*/) { return unknown_digest; }

  /// Refuses files that would not fit beside those that are not among `replaced`.
  virtual void require_room(std::uint64_t /*count*/, std::uint64_t /*size_bytes*/,
                            const std::vector<std::string>& /*replaced*/) const {}
  /// Clears away what an interrupted run left beside this output.
  virtual void tidy_beside(const std::string& /*name*/) {}

  /// Stores a texture and its companions, or some of them. The first appears last, so that it is never there without
  /// the others. An archive keeps its members in the order of `rank`.
  virtual void put(std::size_t rank, std::span<const NewFile> files, Durability durability) = 0;
  virtual void remove(const std::string& /*name*/) {}
  /// Gives an existing file this name's letter case. True if it had another.
  virtual bool respell(const std::string& /*name*/) { return false; }

  /// Whether nothing is in place until finish() returns. That gives false if it was cancelled.
  virtual bool is_all_or_nothing() const { return false; }
  virtual bool finish() { return true; }
};

/// For an archive this waits until no other process is writing it, or until `cancel`, which may be null, is true.
std::unique_ptr<Destination> destination_for(const Target& target, const BatchOptions& options,
                                             const std::atomic<bool>* cancel);

/// Stands in for `real`, as if that were empty, and adds the first output and its companions to `files` instead. Both
/// must outlive it.
std::unique_ptr<Destination> preview_destination(Destination& real, std::vector<NewFile>& files);

std::unique_ptr<Destination> folder_destination(const Target& target, const BatchOptions& options);
std::unique_ptr<Destination> archive_destination(const Target& target, const BatchOptions& options,
                                                 const std::atomic<bool>* cancel);

}  // namespace retrotex
