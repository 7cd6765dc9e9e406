#include "containers/container.hpp"
#include "core/text.hpp"
#include "inputs/enclosure.hpp"
#include "inputs/places.hpp"
#include "outputs/archive_update.hpp"
#include "outputs/destination.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

class ArchiveDestination final : public Destination {
 public:
  ArchiveDestination(const Target& target, const BatchOptions& options, const std::atomic<bool>* cancel)
      : target_(target),
        lowers_case_(options.lower_case),
        update_(target.path, options.dry_run ? ArchiveUpdate::Use::look : ArchiveUpdate::Use::change, cancel),
        stamp_(stamp_of(os::status_of(target.path))) {
    FolderCache above;
    is_nwn_ = is_nwn_archive(target.path, update_.header(), enclosure_of(folder_of(target.path), above).is_nwn);
  }

  std::string name_for(const std::string& relative_path) override {
    const std::string_view name = last_part(relative_path);
    return update_.member_name(lowers_case_ ? lower_case(name) : name);
  }

  std::string path_of(const std::string& name) const override { return join(target_.path, name); }

  std::optional<RowOrder> dds_row_order() const override {
    return is_nwn_ ? std::optional(RowOrder::bottom_first) : std::nullopt;
  }

  std::optional<InputFile> existing(const std::string& name) override {
    std::shared_ptr<const ByteSource> source = update_.existing(name);
    return source ? std::optional(InputFile{path_of(name), target_.path, std::move(source)}) : std::nullopt;
  }

  std::vector<std::string> member_names() const override { return update_.existing_names(); }

  std::vector<std::string> namesakes_of(const std::string& name) override {
    std::vector<std::string> names;
    for (const Container* container : all_containers()) {
      std::string other = std::string(without_extension(name)).append(".").append(container->extensions.front());
      if (kind_by_extension(other) == container->kind && kind_by_extension(name) != container->kind &&
          update_.existing(other))
        names.push_back(std::move(other));
    }
    return names;
  }

  bool is_at(const std::string& name, const InputFile& file) override {
    return !file.archive.empty() && ascii_lower(last_part(file.path)) == ascii_lower(name) && update_.existing(name) &&
           os::real_path(file.archive) == os::real_path(target_.path);
  }

  Digest current_stamp(const std::string& /*name*/) override { return stamp_; }

  void require_room(std::uint64_t count, std::uint64_t size_bytes,
                    const std::vector<std::string>& replaced) const override {
    update_.require_room(count, size_bytes, replaced);
  }

  void put(std::size_t rank, std::span<const NewFile> files, Durability /*durability*/) override {
    for (const NewFile& file : files) {
      file.is_in_memory ? update_.put(rank, file.name, file.content->read_all())
                        : update_.put(rank, file.name, file.content);
    }
  }

  void remove(const std::string& name) override { update_.remove(name); }

  bool is_all_or_nothing() const override { return true; }

  bool finish() override {
    const bool is_done = update_.commit();
    stamp_ = stamp_of(os::status_of(target_.path));
    return is_done;
  }

 private:
  const Target& target_;
  bool lowers_case_;
  ArchiveUpdate update_;
  Digest stamp_;
  bool is_nwn_ = false;
};

}  // namespace

std::unique_ptr<Destination> archive_destination(const Target& target, const BatchOptions& options,
                                                 const std::atomic<bool>* cancel) {
  return std::make_unique<ArchiveDestination>(target, options, cancel);
}

}  // namespace retrotex
