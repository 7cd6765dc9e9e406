// How a Writer stores one output with its TXI and its layer picture. Each file is judged alone, and nothing is written
// unless all of them may be.

#include <fmt/format.h>

#include <algorithm>

#include "core/findings/batch.hpp"
#include "core/findings/plt.hpp"
#include "inputs/companions.hpp"
#include "inputs/reading.hpp"
#include "outputs/sidecar.hpp"
#include "outputs/verdict.hpp"
#include "outputs/writer.hpp"
#include "platform/file_source.hpp"
#include "platform/paths.hpp"

namespace retrotex {

namespace {

Error source_failure(const std::string& path) {
  Finding finding = batch_finding("output-is-input", fmt::format("it would replace {}, which it is made from", path));
  finding.remedy = "write to another folder, or add --move-originals or --force";
  return Error(std::move(finding));
}

}  // namespace

class Writer::Delivery {
 public:
  Delivery(Writer& writer, const Task& task, const std::string& name, const Recipe& recipe, ConversionRecord& record)
      : writer_(writer),
        destination_(writer.destination_),
        provenance_(writer.provenance_),
        options_(writer.options_),
        task_(task),
        input_(*task.input),
        name_(name),
        recipe_(recipe),
        record_(record),
        is_in_place_(destination_.is_at(name, input_.file)),
        replaces_(destination_.existing(name).has_value()) {}

  void add_output(std::shared_ptr<const ByteSource> content, bool is_in_memory = true) {
    add({.name = name_, .content = std::move(content), .is_in_memory = is_in_memory}, is_in_place_);
  }

  void add_layers(const Bytes& picture) {
    const std::string name = layers_path_of(name_);
    add({name, std::make_shared<MemorySource>(picture)}, input_.layers && destination_.is_at(name, *input_.layers));
    has_layers_ = true;
  }

  void add_txi(const TextureInfo& output) {
    const std::string name = sidecar_of(name_);
    const bool is_inputs_own = writer_.keeps_own_txi(task_, name_);
    std::optional<InputFile> old = is_inputs_own ? input_.txi : destination_.existing(name);
    // Twins share a TXI, and the other may be removing it.
    std::unique_lock lock(writer_.txi_mutex_, std::defer_lock);
    if (old) lock.lock();
    if (old && !is_inputs_own && writer_.removed_txis_.contains(old->path)) old.reset();
    const SidecarStep step =
        sidecar_step(output, old ? std::optional(read_txi_file(*old)) : std::nullopt, is_inputs_own);
    if (is_inputs_own && writer_.is_moving() && destination_.existing(name)) own_txi_ = old;
    if (step == SidecarStep::stale) plan_for_stale_txi(*old, output, is_inputs_own);
    if (step == SidecarStep::stale || step == SidecarStep::none) return;
    if (step == SidecarStep::keep && (is_inputs_own || !output.loose_txi)) {
      if (output.loose_txi) kept_txi_ = old->path;
      return;
    }
    has_txi_ = true;
    NewFile file{.name = name,
                 .content = std::make_shared<MemorySource>(Bytes::copy_of(output.txi().value_or(Txi()).text())),
                 .is_shared = true};
    step == SidecarStep::keep ? add(std::move(file), old, Verdict::up_to_date) : add(std::move(file), is_inputs_own);
  }

  void list_outputs() {
    for (const Part& part : parts_)
      record_.outputs.push_back(part.old && !options_.lower_case ? part.old->path
                                                                 : destination_.path_of(part.file.name));
    if (!kept_txi_.empty()) record_.outputs.push_back(kept_txi_);
  }

  Outcome carry_out() {
    const auto has = [&](Verdict verdict) { return std::ranges::count(parts_, verdict, &Part::verdict) > 0; };
    if (has(Verdict::write)) write();
    deal_with_stale_txi();
    const bool was_respelt = respell();
    for (const Part& part : parts_) note(part);
    list_outputs();
    if (has(Verdict::write) || was_respelt || stale_txi_fate_ != Fate::stays) {
      if (is_in_place_) provenance_.flush();  // Converting it twice would change it twice.
      return Outcome::converted;
    }
    if (is_in_place_ && options_.overwrite != Overwrite::older) {
      record_.findings.push_back(batch_finding("same-file", "the output is the input itself, and would not change"));
    }
    return has(Verdict::edited) ? Outcome::edited : Outcome::up_to_date;
  }

 private:
  struct Part {
    NewFile file;
    std::shared_ptr<const DigestingSource> content;
    std::optional<InputFile> old;
    Verdict verdict;
    bool was_read = false;  ///< The old file is one of those that the output is made from.
  };

  void add(NewFile file, std::optional<InputFile> old, Verdict verdict) {
    auto content = std::make_shared<const DigestingSource>(file.content);
    file.content = content;
    parts_.push_back({std::move(file), std::move(content), std::move(old), verdict});
  }

  void add(NewFile file, bool replaces_what_was_read) {
    std::optional<InputFile> old = destination_.existing(file.name);
    add(std::move(file), std::move(old), Verdict::write);
    Part& part = parts_.back();
    part.was_read = replaces_what_was_read;
    if (part.old) part.verdict = judge(part);
  }

  Verdict judge(const Part& part) {
    const InputFile& old = *part.old;
    const bool is_backed_up = writer_.is_moving() && (part.was_read || writer_.takes_place_of_rival(task_, name_) ||
                                                      (replaces_ && options_.overwrite == Overwrite::never));
    const bool is_unchanged = (part.was_read || (is_backed_up && options_.overwrite == Overwrite::older)) &&
                              same_bytes(*old.open(), *part.content);
    if (is_unchanged) return Verdict::up_to_date;
    if (task_.clash_unless_same && part.file.name == name_ && !same_bytes(*old.open(), *part.content))
      throw Error(*task_.clash_unless_same);
    if (writer_.is_forcing() || is_backed_up) return Verdict::write;
    if (part.was_read && is_on_disk(old) &&
        provenance_.authorship_of(part.file.name, old, Proof::stamp) != Authorship::forced) {
      throw source_failure(old.path);
    }
    if (options_.overwrite == Overwrite::older)
      return verdict_on(old, {part.file, *part.content, input_, recipe_}, provenance_);
    if (part.file.name == name_) throw exists_failure(old.path);
    throw Error(batch_finding("output-exists", fmt::format("{} already exists, with other {}", old.path,
                                                           part.file.is_shared ? "settings" : "layers")));
  }

  // The TXI that is there says something, and the output has no text to put in its place.
  void plan_for_stale_txi(const InputFile& old, const TextureInfo& output, bool is_inputs_own) {
    if (is_inputs_own && writer_.is_moving() && output.embedded_txi) return;  // It goes with the other originals.
    const std::string name = sidecar_of(name_);
    const bool may_go = !is_inputs_own && options_.overwrite != Overwrite::never;
    const Authorship authorship = may_go ? provenance_.authorship_of(name, old, Proof::bytes) : Authorship::unrecorded;
    const bool is_unshared = std::ranges::all_of(
        destination_.namesakes_of(name_), [&](const std::string& other) { return writer_.is_leaving(task_, other); });
    const bool was_ours = (authorship == Authorship::ours || authorship == Authorship::edited) &&
                          !provenance_.record().find(name)->input.empty();
    const bool is_left_over = was_ours && (provenance_.was_made_from(name, input_.file) || is_unshared);
    const bool went_with_old_texture = !is_inputs_own && (is_unshared || !task_.rivals.empty()) &&
                                       (replaces_ || !destination_.namesakes_of(name_).empty());
    const bool is_forced = writer_.is_forcing() || authorship == Authorship::forced;
    const bool is_backed_up_or_pruned = writer_.is_moving() || (is_forced && options_.prune && !is_on_disk(old));
    if (is_left_over && authorship == Authorship::edited && !is_forced) throw edited_failure(old.path);
    if ((is_left_over && authorship == Authorship::ours) || (went_with_old_texture && is_backed_up_or_pruned)) {
      stale_txi_fate_ = Fate::discarded;
    } else if (is_left_over || (went_with_old_texture && is_forced && is_on_disk(old))) {
      stale_txi_fate_ = Fate::set_aside;
    } else if (authorship != Authorship::ours) {
      record_.findings.push_back(stale_sidecar(old.path));
    }
  }

  void deal_with_stale_txi() {
    if (stale_txi_fate_ == Fate::stays) return;
    const std::lock_guard lock(writer_.txi_mutex_);
    if (!writer_.removed_txis_.insert(destination_.existing(sidecar_of(name_))->path).second) return;
    if (stale_txi_fate_ == Fate::discarded) writer_.discard(sidecar_of(name_), record_);
    if (stale_txi_fate_ != Fate::set_aside) return;
    record_.findings.push_back(batch_finding(
        "txi-set-aside",
        fmt::format("the new texture has no TXI, so the old one's is now {}", writer_.set_aside(sidecar_of(name_)))));
  }

  void write() {
    std::vector<NewFile> files;
    bool replaces_input = false;
    if (own_txi_) writer_.originals_.keep_copy(*own_txi_, name_, record_);
    for (const Part& part : parts_) {
      if (part.verdict != Verdict::write) continue;
      if (part.old && writer_.is_moving()) writer_.originals_.keep_copy(*part.old, name_, record_);
      replaces_input = replaces_input || part.was_read;
      files.push_back(part.file);
    }
    destination_.put(static_cast<std::size_t>(&task_ - writer_.tasks_.data()), files,
                     replaces_input || writer_.is_moving() ? Durability::on_disk : Durability::cached);
  }

  bool respell() {
    if (!options_.lower_case) return false;
    bool was_respelt = destination_.respell(name_);
    if (has_layers_) was_respelt = destination_.respell(layers_path_of(name_)) || was_respelt;
    return ((has_txi_ || !kept_txi_.empty()) && destination_.existing(sidecar_of(name_)) &&
            destination_.respell(sidecar_of(name_))) ||
           was_respelt;
  }

  void note(const Part& part) {
    const std::string& name = part.file.name;
    RecordEntry entry{.facts = {.recipe = recipe_,
                                .is_in_place = is_in_place_,
                                .has_only_copy_of_txi = task_.takes_over_txi || writer_.is_moving(),
                                .has_txi_beside = has_txi_,
                                .has_layers_beside = has_layers_},
                      .input = recorded_path(input_.file)};
    if (part.verdict == Verdict::edited) return provenance_.note_edited(name, std::move(entry));
    if (part.verdict == Verdict::write && !part.file.is_in_memory)
      return provenance_.note(name, std::move(entry), part.content);
    const bool has_old_bytes = part.verdict == Verdict::up_to_date && !part.was_read && !options_.lower_case;
    entry.facts.digest = has_old_bytes ? digest_of(*part.old->open()) : part.content->digest();
    // An output that turns up as an input of a later run is still the output of the file that first made it.
    const RecordEntry* earlier =
        part.verdict == Verdict::up_to_date && part.was_read ? provenance_.record().find(name) : nullptr;
    if (earlier != nullptr && earlier->facts.digest != entry.facts.digest && earlier->input != entry.input) return;
    if (earlier != nullptr) {
      entry.input = earlier->input;
      entry.facts.has_only_copy_of_txi = earlier->facts.has_only_copy_of_txi;
    }
    provenance_.note(name, std::move(entry));
  }

  Writer& writer_;
  Destination& destination_;
  Provenance& provenance_;
  const BatchOptions& options_;
  const Task& task_;
  const Input& input_;
  const std::string& name_;
  const Recipe& recipe_;
  ConversionRecord& record_;
  bool is_in_place_;
  bool replaces_;
  std::vector<Part> parts_;
  bool has_txi_ = false;
  bool has_layers_ = false;
  std::string kept_txi_;              // One that is right already, and is not ours to record.
  std::optional<InputFile> own_txi_;  // The input's, if it lies beside the output and needs a backup.
  Fate stale_txi_fate_ = Fate::stays;
};

Outcome Writer::store(const Task& task, const std::string& name, const Converted& converted, const Recipe& recipe,
                      ConversionRecord& record) {
  Delivery delivery(*this, task, name, recipe, record);
  delivery.add_output(std::make_shared<MemorySource>(converted.file));
  if (target_.type != Target::Type::stream) {
    delivery.add_txi(converted.info);
    if (!converted.layers_picture.empty()) delivery.add_layers(converted.layers_picture);
  } else if (!converted.layers_picture.empty()) {
    record.findings.push_back(
        plt_finding("plt-layers-not-saved", "its layer picture cannot go to standard output with its shade"));
  }
  if (target_.type == Target::Type::stream && converted.info.loose_txi) {
    record.findings.push_back(batch_finding("txi-not-saved", "its TXI cannot go to standard output with it"));
  }
  return delivery.carry_out();
}

Outcome Writer::copy(const Task& task, const Recipe& recipe, ConversionRecord& record, std::uint64_t& size_bytes) {
  const InputFile& file = task.input->file;
  require_listed(*task.input);
  Delivery delivery(*this, task, task.outputs.front().name, recipe, record);
  // It holds no handle while it waits for an archive to be written.
  std::shared_ptr<const ByteSource> content = !destination_.is_all_or_nothing() ? file.open()
                                              : is_on_disk(file) ? std::make_shared<ClosedFile>(file.path)
                                                                 : file.source;
  size_bytes = content->size();
  delivery.add_output(std::move(content), false);
  return delivery.carry_out();
}

void Writer::require_may_change_input(const Task& task, const std::string& name) {
  const InputFile& file = task.input->file;
  if (!is_forcing() && !is_moving() && is_on_disk(file) && destination_.is_at(name, file))
    throw source_failure(file.path);
}

void Writer::rehearse(const Task& task, const std::string& name, const TextureInfo& output, ConversionRecord& record) {
  record.outputs.push_back(destination_.path_of(name));
  if (!task.is_texture() || target_.type == Target::Type::stream) return;
  const Recipe recipe;
  Delivery delivery(*this, task, name, recipe, record);
  delivery.add_txi(output);
  delivery.list_outputs();
}

}  // namespace retrotex
