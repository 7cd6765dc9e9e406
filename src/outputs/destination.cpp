#include "outputs/destination.hpp"

#include "platform/os.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

class StreamDestination final : public Destination {
 public:
  std::string path_of(const std::string&) const override { return std::string(standard_stream); }

  void put(std::size_t, std::span<const NewFile> files, Durability) override {
    os::write_stream(os::Stream::output, files.front().content->read_all().text());
  }
};

class PreviewDestination final : public Destination {
 public:
  PreviewDestination(Destination& real, std::vector<NewFile>& files) : real_(real), files_(files) {}

  std::string name_for(const std::string& relative_path) override { return real_.name_for(relative_path); }
  std::string path_of(const std::string& name) const override { return real_.path_of(name); }
  std::optional<RowOrder> dds_row_order() const override { return real_.dds_row_order(); }

  void put(std::size_t, std::span<const NewFile> files, Durability) override {
    if (files_.empty()) files_.assign(files.begin(), files.end());
  }

 private:
  Destination& real_;
  std::vector<NewFile>& files_;
};

}  // namespace

std::unique_ptr<Destination> preview_destination(Destination& real, std::vector<NewFile>& files) {
  return std::make_unique<PreviewDestination>(real, files);
}

std::unique_ptr<Destination> destination_for(const Target& target, const BatchOptions& options,
                                             const std::atomic<bool>* cancel) {
  if (target.type == Target::Type::folder) return folder_destination(target, options);
  if (target.type == Target::Type::archive) return archive_destination(target, options, cancel);
  return std::make_unique<StreamDestination>();
}

}  // namespace retrotex
