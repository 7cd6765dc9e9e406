#include <fmt/format.h>

#include "core/findings/batch.hpp"
#include "core/text.hpp"
#include "inputs/places.hpp"
#include "inputs/reading.hpp"
#include "outputs/archive_update.hpp"
#include "outputs/destination.hpp"
#include "outputs/originals_folder.hpp"
#include "outputs/sidecar.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

// A source that holds no handle while it waits for the archive to be written.
std::shared_ptr<const ByteSource> waiting_source(const Input& input) {
  require_listed(input);
  return is_on_disk(input.file) ? std::make_shared<ClosedFile>(input.file.path) : input.file.source;
}

class ArchiveDestination final : public Destination {
 public:
  ArchiveDestination(const Target& target, const BatchOptions& options, const std::atomic<bool>* cancel)
      : target_(target),
        options_(options),
        originals_(options.move_originals),
        update_(target.path, options.dry_run ? ArchiveUpdate::Use::look : ArchiveUpdate::Use::change, cancel) {}

  std::string name_for(const std::string& relative_path) const override {
    return update_.member_name(last_part(relative_path));
  }

  std::string path_of(const std::string& name) const override { return join(target_.path, name); }

  std::optional<RowOrder> dds_row_order() const override {
    return is_nwn_archive(target_.path, update_.header(), false) ? std::optional(RowOrder::bottom_first) : std::nullopt;
  }

  bool is_at(const std::string& name, const InputFile& file) override {
    return !file.archive.empty() && ascii_lower(last_part(file.path)) == ascii_lower(name) && update_.existing(name) &&
           os::real_path(file.archive) == os::real_path(target_.path);
  }

  void prepare(std::span<Task> tasks) override {
    first_task_ = tasks.data();
    std::uint64_t count = 0;
    std::uint64_t known_bytes = 0;
    std::vector<std::string> replaced;
    for (Task& task : tasks) {
      task.plan([&] {
        if (!task.is_texture() && is_at(task.outputs.front().name, task.input->file)) {
          task.outcome = Outcome::up_to_date;
          return;
        }
        for (const Output& output : task.outputs) {
          if (!update_.existing(output.name)) continue;
          if (options_.overwrite == Overwrite::never) throw exists_failure(path_of(output.name));
          replaced.push_back(output.name);
        }
        if (keeps_its_size(task)) known_bytes += waiting_source(*task.input)->size();
        if (originals_.is_in_use()) folders_.at(folder_of(task.input->file.path));
        count += task.outputs.size();
      });
    }
    update_.require_room(count, known_bytes, replaced);
  }

  bool store(const Task& task, const std::string& name, const Converted& converted, ConversionRecord& record) override {
    const std::string txi_name = sidecar_of(name);
    const std::shared_ptr<const ByteSource> old_txi = update_.existing(txi_name);
    const SidecarStep step = sidecar_step(
        converted.info,
        old_txi ? std::optional(read_txi_file({path_of(txi_name), target_.path, old_txi})) : std::nullopt, false);
    if (step == SidecarStep::replace && options_.overwrite == Overwrite::never) throw exists_failure(path_of(txi_name));
    if (step == SidecarStep::stale) record.findings.push_back(stale_sidecar(path_of(txi_name)));

    const bool changes_texture = !can_leave(name, MemorySource(converted.file));
    const bool changes_txi = step == SidecarStep::create || step == SidecarStep::replace;
    if (changes_texture) update_.put(rank_of(task), name, converted.file);
    if (changes_txi) update_.put(rank_of(task), txi_name, Bytes::copy_of(converted.info.txi().value_or(Txi()).text()));
    record.outputs.push_back(path_of(name));
    if (changes_txi || converted.info.loose_txi) record.outputs.push_back(path_of(txi_name));
    return changes_texture || changes_txi;
  }

  bool copy(const Task& task, const std::string& name, ConversionRecord& record) override {
    std::shared_ptr<const ByteSource> source = waiting_source(*task.input);
    const bool changes = !can_leave(name, *source);
    if (changes) update_.put(rank_of(task), name, std::move(source));
    record.outputs.push_back(path_of(name));
    return changes;
  }

  bool is_all_or_nothing() const override { return true; }
  bool finish() override { return update_.commit(); }

  void move_originals(const Task& task, ConversionRecord& record) override {
    originals_.move_input(*task.input, folders_, record);
  }

 private:
  std::size_t rank_of(const Task& task) const { return &task - first_task_; }

  // The size of any other output is known only once it is made, and is counted then.
  bool keeps_its_size(const Task& task) const {
    const ConvertOptions& pixels = options_.convert;
    return !task.is_texture() ||
           (lower_extension(task.input->relative_path) == lower_extension(task.outputs.front().name) &&
            !pixels.format && !pixels.game && !pixels.mips && !pixels.resize && !pixels.max_size && !pixels.level &&
            !pixels.layer && pixels.alpha == AlphaUse::keep && task.original == nullptr);
  }

  bool can_leave(const std::string& name, const ByteSource& bytes) const {
    if (options_.overwrite != Overwrite::older) return false;
    const std::shared_ptr<const ByteSource> old = update_.existing(name);
    return old && same_bytes(*old, bytes);
  }

  const Target& target_;
  const BatchOptions& options_;
  OriginalsFolder originals_;
  FolderCache folders_;
  ArchiveUpdate update_;
  const Task* first_task_ = nullptr;
};

}  // namespace

std::unique_ptr<Destination> archive_destination(const Target& target, const BatchOptions& options,
                                                 const std::atomic<bool>* cancel) {
  return std::make_unique<ArchiveDestination>(target, options, cancel);
}

}  // namespace retrotex
