#pragma once

#include <functional>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "outputs/originals_folder.hpp"
#include "outputs/provenance.hpp"
#include "outputs/task.hpp"

namespace retrotex {

/// The rules for existing files, which are the same in a folder and in an archive: what may be replaced, what becomes
/// of an old TXI or a texture that would hide an output, what is recorded, and what is moved away. Its functions throw
/// Error. Those that take one task may be called from several threads at once.
class Writer {
 public:
  Writer(const Target& target, const BatchOptions& options, Destination& destination);

  Destination& destination() { return destination_; }
  Provenance& provenance() { return provenance_; }

  /// Fails the tasks whose outputs it may not write, before anything is written.
  void prepare(std::span<Task> tasks);

  /// The outcome, if the record shows that `--update` has nothing to do for this task. `recipes` go with its outputs.
  std::optional<Outcome> skip(const Task& task, std::span<const Recipe> recipes, ConversionRecord& record);

  /// These give `converted`, `up_to_date` or `edited`.
  Outcome store(const Task& task, const std::string& name, const Converted& converted, const Recipe& recipe,
                ConversionRecord& record);
  Outcome copy(const Task& task, const Recipe& recipe, ConversionRecord& record, std::uint64_t& size_bytes);

  /// For a dry run: lists the output and its TXI, and fails if store() would for a reason that headers show.
  void rehearse(const Task& task, const std::string& name, const TextureInfo& output, ConversionRecord& record);

  /// For a dry run of an output that differs from its input: fails if it would replace that without leave.
  void require_may_change_input(const Task& task, const std::string& name);

  /// Deals with the textures that the game would load instead of a task's output, once that is stored.
  void clear_the_way(const Task& task, ConversionRecord& record);

  /// Removes an existing file. `--move-originals` gets it first.
  void discard(const std::string& name, ConversionRecord& record);

  /// False if it was cancelled.
  bool finish();

  /// Carries out `--move-originals` for a task whose outputs are in place.
  void move_originals(const Task& task, ConversionRecord& record);

 private:
  class Delivery;

  /// What becomes of a texture that would hide an output.
  enum class Fate : std::uint8_t { stays, discarded, set_aside };

  bool is_moving() const { return originals_.is_in_use(); }
  bool is_forcing() const { return options_.overwrite == Overwrite::always; }
  bool takes_place_of_rival(const Task& task, const std::string& name);
  bool is_input(const InputFile& file);
  bool is_output(const std::string& name);
  void require_replaceable(const Task& task, const std::string& name);
  void plan_shadowing_files(const Task& task);
  Fate fate_of(const std::string& shadowing_name, const Task& task);
  bool is_leaving(const Task& task, const std::string& name) const;
  void require_room();
  void record_targets();
  /// Whether the game would find the input's own TXI, where that lies, for the output of this name.
  bool keeps_own_txi(const Task& task, const std::string& name);
  bool is_txi_shared(const Input& input);
  /// Renames an existing file to NAME.old, and gives its new path.
  std::string set_aside(const std::string& name);

  const Target& target_;
  const BatchOptions& options_;
  Destination& destination_;
  Provenance provenance_;
  OriginalsFolder originals_;
  FolderCache folders_;
  std::span<Task> tasks_;
  std::optional<std::unordered_set<std::string>> input_identities_;
  std::optional<std::unordered_set<std::string>> output_names_;
  std::unordered_map<std::string, std::size_t> txi_users_;
  std::mutex txi_mutex_;
  std::unordered_set<std::string> removed_txis_;
  std::map<const Task*, std::vector<std::pair<std::string, Fate>>> shadowing_;
};

}  // namespace retrotex
