#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>

#include "outputs/target.hpp"
#include "outputs/task.hpp"

namespace retrotex {

/// Where the outputs of a batch go: a folder, an archive or standard output. Its functions throw Error, and all but
/// prepare() and finish() may be called from several threads at once.
class Destination {
 public:
  virtual ~Destination() = default;

  /// The name under which it would hold a file with this relative path.
  virtual std::string name_for(const std::string& relative_path) const { return relative_path; }
  /// The path of an output, as users see it.
  virtual std::string path_of(const std::string& name) const = 0;
  virtual std::optional<RowOrder> dds_row_order() const { return {}; }

  /// Whether the output of this name exists and is that very file.
  virtual bool is_at(const std::string& /*name*/, const InputFile& /*file*/) { return false; }
  /// Whether `--update` can leave the output of this name without converting the input.
  virtual bool is_current(const std::string& /*name*/, const Input& /*input*/) { return false; }

  /// Fails the tasks whose outputs it may not write, before anything is written.
  virtual void prepare(std::span<Task> /*tasks*/) {}

  /// These return false where the output was already as it should be.
  virtual bool store(const Task& task, const std::string& name, const Converted& converted,
                     ConversionRecord& record) = 0;
  virtual bool copy(const Task& /*task*/, const std::string& /*name*/, ConversionRecord& /*record*/) { return false; }

  /// Whether nothing is in place until finish() returns. That gives false if it was cancelled.
  virtual bool is_all_or_nothing() const { return false; }
  virtual bool finish() { return true; }

  /// Carries out `--move-originals` for a task whose outputs are in place.
  virtual void move_originals(const Task& /*task*/, ConversionRecord& /*record*/) {}
};

/// For an archive this waits until no other process is writing it, or until `cancel`, which may be null, is true.
std::unique_ptr<Destination> destination_for(const Target& target, const BatchOptions& options,
                                             const std::atomic<bool>* cancel);

/// Stands in for `real`, and puts the first output in `texture` instead. Both must outlive it.
std::unique_ptr<Destination> preview_destination(const Destination& real, std::optional<Texture>& texture);

std::unique_ptr<Destination> folder_destination(const Target& target, const BatchOptions& options);
std::unique_ptr<Destination> archive_destination(const Target& target, const BatchOptions& options,
                                                 const std::atomic<bool>* cancel);

}  // namespace retrotex
