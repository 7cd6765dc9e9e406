#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "core/findings/batch.hpp"
#include "inputs/enclosure.hpp"
#include "inputs/places.hpp"
#include "inputs/reading.hpp"
#include "outputs/destination.hpp"
#include "outputs/originals_folder.hpp"
#include "outputs/output_folder.hpp"
#include "outputs/sidecar.hpp"
#include "platform/file_source.hpp"
#include "platform/paths.hpp"
#include "platform/pending_file.hpp"

namespace retrotex {
namespace {

// One output on its way into the folder.
struct Arrival {
  const Input& input;
  const std::string& name;
  std::string path;
  bool replaces;
  ConversionRecord& record;
};

struct Sidecar {
  std::string path;
  bool is_inputs_own;
  SidecarStep step;
};

bool leave_input_alone(const Arrival& arrival) {
  arrival.record.outputs.push_back(arrival.path);
  arrival.record.findings.push_back(batch_finding("same-file", "the output is the input itself, and would not change"));
  return false;
}

class FolderDestination final : public Destination {
 public:
  FolderDestination(const Target& target, const BatchOptions& options)
      : target_(target), options_(options), originals_(options.move_originals), folder_(target, folders_) {}

  std::string path_of(const std::string& name) const override { return folder_.path_of(name); }

  std::optional<RowOrder> dds_row_order() const override {
    FolderCache folders;
    return enclosure_of(target_.path, folders).is_nwn ? std::optional(RowOrder::bottom_first) : std::nullopt;
  }

  bool is_at(const std::string& name, const InputFile& file) override { return folder_.is_at(name, file); }

  bool is_current(const std::string& name, const Input& input) override {
    const std::optional<std::string> path = folder_.existing(name);
    if (!path || os::status_of(*path).type != os::FileType::file) return false;
    if (!is_at(name, input.file) || !is_moving()) return !is_older(*path, input);
    // A file converted in place is done once it differs from the original that was put aside.
    const std::string original = originals_.path_for(*path, name);
    return os::status_of(original).type == os::FileType::file && !same_bytes(OpenFile(original), OpenFile(*path));
  }

  void prepare(std::span<Task> tasks) override {
    std::set<std::string> tidied;
    for (Task& task : tasks) {
      task.plan([&] {
        for (const Output& output : task.outputs) {
          const std::string folder = folder_of(path_of(output.name));
          if (!options_.dry_run && tidied.insert(folder).second) remove_abandoned_files(folder, folders_.at(folder));
          if (folder_.existing(output.name)) require_replaceable(task, output.name, tasks);
        }
      });
    }
    if (is_moving()) note_files_in_use(tasks);
  }

  bool store(const Task& task, const std::string& name, const Converted& converted, ConversionRecord& record) override {
    const Arrival arrival = arrival_of(task, name, record);
    const Sidecar sidecar = sidecar_for(arrival, converted.info);
    const bool changes_txi = sidecar.step == SidecarStep::create || sidecar.step == SidecarStep::replace;
    const bool in_place = is_at(name, task.input->file);
    if (in_place && !changes_txi && same_bytes(MemorySource(converted.file), OpenFile(arrival.path))) {
      return leave_input_alone(arrival);
    }
    if (in_place && options_.overwrite == Overwrite::never && !is_moving()) {
      throw Error(batch_finding(
          "output-is-input", "the output is the input itself, which only --force or --move-originals would replace"));
    }
    if (sidecar.step == SidecarStep::replace) require_replaceable(sidecar, arrival);

    PendingFile file(arrival.path, in_place ? Durability::on_disk : durability());
    file.write(converted.file.span());
    // The TXI goes first, so that a texture which is there is always complete.
    const bool made_txi = store_sidecar(sidecar, arrival, converted.info);
    try {
      publish(file, arrival);
    } catch (const Error&) {
      // Another run may have just written this very texture, and counts on the TXI.
      bool is_there = false;
      failure_of([&] { is_there = same_bytes(MemorySource(converted.file), OpenFile(arrival.path)); });
      if (made_txi && !is_there) os::try_remove_file(sidecar.path);
      throw;
    }
    if (changes_txi || converted.info.loose_txi) record.outputs.push_back(sidecar.path);
    if (options_.convert.game && !is_moving()) warn_of_hiders(arrival);
    return true;
  }

  bool copy(const Task& task, const std::string& name, ConversionRecord& record) override {
    const Arrival arrival = arrival_of(task, name, record);
    if (is_at(name, task.input->file)) return leave_input_alone(arrival);
    const std::shared_ptr<const ByteSource> source = open_input(*task.input);
    PendingFile file(arrival.path, durability());
    file.write(*source);
    publish(file, arrival);
    return true;
  }

  void move_originals(const Task& task, ConversionRecord& record) override {
    const Input& input = *task.input;
    const std::string& name = task.outputs.front().name;
    const bool in_place = is_at(name, input.file);
    if (record.outcome == Outcome::up_to_date) {
      if (in_place) return;
      // An earlier run may have left them in the cache.
      for (const Output& output : task.outputs) os::sync_file(folder_.existing(output.name).value_or(name));
    }
    if (input.txi && is_at(sidecar_of(name), *input.txi)) {
      if (!in_place) originals_.move(input.file.path, name, record);
      const bool is_embedded_now = record.info && record.info->embedded_txi && !record.info->loose_txi;
      if (is_embedded_now && txi_users_.at(input.txi->path) == 1) originals_.move(input.txi->path, name, record);
    } else if (!in_place) {
      originals_.move_input(input, folders_, record);
    }
    for (const std::string& hider : folder_.hiders_of(name, options_.convert.game)) {
      if (!in_use_.contains(folders_.identity_of(hider))) originals_.move(hider, name, record);
    }
  }

 private:
  bool is_moving() const { return originals_.is_in_use(); }
  Durability durability() const { return is_moving() ? Durability::on_disk : Durability::cached; }

  void note_inputs(std::span<const Task> tasks) {
    if (!in_use_.empty()) return;
    for (const Task& task : tasks) {
      if (!is_on_disk(task.input->file) || task.outcome == Outcome::passed_over) continue;
      failure_of([&] { in_use_.insert(folders_.identity_of(task.input->file.path)); });
    }
  }

  // One task must not move what another reads or writes.
  void note_files_in_use(std::span<const Task> tasks) {
    note_inputs(tasks);
    for (const Task& task : tasks) {
      if (task.outcome == Outcome::passed_over) continue;
      if (task.input->txi) ++txi_users_[task.input->txi->path];
      if (task.outcome == Outcome::failed) continue;
      if (const auto path = folder_.existing(task.outputs.front().name)) in_use_.insert(folders_.identity_of(*path));
    }
  }

  void require_replaceable(const Task& task, const std::string& name, std::span<const Task> tasks) {
    if (is_at(name, task.input->file)) return;  // Only converting it shows whether it would change.
    const std::string path = folder_.existing(name).value_or(name);
    const bool is_rival = std::any_of(task.rivals.begin(), task.rivals.end(),
                                      [&](const Input* rival) { return is_at(name, rival->file); });
    if (options_.overwrite == Overwrite::never && !(is_rival && is_moving())) throw exists_failure(path);
    note_inputs(tasks);
    if (in_use_.contains(folders_.identity_of(path))) {
      throw Error(batch_finding("output-is-input", fmt::format("its output {} is another input", path)));
    }
  }

  void require_replaceable(const Sidecar& sidecar, const Arrival& arrival) const {
    const bool goes_with_texture = sidecar.is_inputs_own || arrival.replaces;
    if (options_.overwrite == Overwrite::always || (is_moving() && goes_with_texture)) return;
    if (options_.overwrite == Overwrite::older && (goes_with_texture || is_older(sidecar.path, arrival.input))) return;
    throw Error(batch_finding("output-exists", fmt::format("{} already exists, with other settings", sidecar.path)));
  }

  Arrival arrival_of(const Task& task, const std::string& name, ConversionRecord& record) const {
    const std::optional<std::string> old = folder_.existing(name);
    return {*task.input, name, old.value_or(path_of(name)), old.has_value(), record};
  }

  Sidecar sidecar_for(const Arrival& arrival, const TextureInfo& output) const {
    const std::string name = sidecar_of(arrival.name);
    const std::optional<std::string> old = folder_.existing(name);
    const bool is_own = arrival.input.txi && folder_.is_at(name, *arrival.input.txi);
    const std::optional<Txi> old_txi = old ? std::optional(read_txi_file({*old})) : std::nullopt;
    return {old.value_or(path_of(name)), is_own, sidecar_step(output, old_txi, is_own)};
  }

  void publish(PendingFile& file, const Arrival& arrival) const {
    if (arrival.replaces && is_moving()) originals_.keep_copy(arrival.path, arrival.name, arrival.record);
    file.publish(arrival.replaces);
    arrival.record.outputs.push_back(arrival.path);
  }

  // True if it made a new file.
  bool store_sidecar(const Sidecar& sidecar, const Arrival& arrival, const TextureInfo& output) const {
    if (is_moving() && (sidecar.is_inputs_own || sidecar.step == SidecarStep::replace)) {
      originals_.keep_copy(sidecar.path, arrival.name, arrival.record);
    }
    if (sidecar.step == SidecarStep::stale) deal_with_stale(sidecar, arrival, output);
    if (sidecar.step != SidecarStep::create && sidecar.step != SidecarStep::replace) return false;

    const Bytes text = Bytes::copy_of(output.txi().value_or(Txi()).text());
    PendingFile file(sidecar.path, sidecar.is_inputs_own ? Durability::on_disk : durability());
    file.write(text.span());
    if (sidecar.step == SidecarStep::replace) {
      file.publish(true);
      return false;
    }
    if (file.publish_if_new()) return true;
    // Two textures of one name share a TXI, so it may have been written a moment ago.
    if (!same_bytes(MemorySource(text), OpenFile(sidecar.path))) throw exists_failure(sidecar.path);
    return false;
  }

  // Only a TXI that belonged to nothing but the replaced texture goes away with it.
  void deal_with_stale(const Sidecar& sidecar, const Arrival& arrival, const TextureInfo& output) const {
    if (sidecar.is_inputs_own && is_moving() && output.embedded_txi) return;
    if (sidecar.is_inputs_own || !arrival.replaces || !folder_.namesakes_of(arrival.name).empty()) {
      arrival.record.findings.push_back(stale_sidecar(sidecar.path));
    } else if (is_moving()) {
      originals_.move(sidecar.path, arrival.name, arrival.record);
    } else {
      const std::string new_path = move_aside(sidecar.path, sidecar.path + ".old");
      arrival.record.findings.push_back(batch_finding(
          "txi-set-aside", fmt::format("the new texture has no TXI, so the old one's is now {}", new_path)));
    }
  }

  void warn_of_hiders(const Arrival& arrival) const {
    for (const std::string& hider : folder_.hiders_of(arrival.name, options_.convert.game)) {
      arrival.record.findings.push_back(
          batch_finding("output-hidden", fmt::format("the game would load {} instead of the output", hider)));
    }
  }

  const Target& target_;
  const BatchOptions& options_;
  OriginalsFolder originals_;
  FolderCache folders_;
  OutputFolder folder_;
  std::unordered_set<std::string> in_use_;
  std::unordered_map<std::string, std::size_t> txi_users_;
};

}  // namespace

std::unique_ptr<Destination> folder_destination(const Target& target, const BatchOptions& options) {
  return std::make_unique<FolderDestination>(target, options);
}

}  // namespace retrotex
