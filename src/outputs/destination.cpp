#include "outputs/destination.hpp"

#include "core/findings/batch.hpp"
#include "platform/os.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

class StreamDestination final : public Destination {
 public:
  std::string path_of(const std::string&) const override { return std::string(standard_stream); }

  bool store(const Task&, const std::string& name, const Converted& converted, ConversionRecord& record) override {
    os::write_stream(os::Stream::output, converted.file.text());
    record.outputs.push_back(path_of(name));
    if (converted.info.loose_txi) {
      record.findings.push_back(batch_finding("txi-not-saved", "its TXI cannot go to standard output with it"));
    }
    return true;
  }
};

class PreviewDestination final : public Destination {
 public:
  PreviewDestination(const Destination& real, std::optional<Texture>& texture) : real_(real), texture_(texture) {}

  std::string name_for(const std::string& relative_path) const override { return real_.name_for(relative_path); }
  std::string path_of(const std::string& name) const override { return real_.path_of(name); }
  std::optional<RowOrder> dds_row_order() const override { return real_.dds_row_order(); }

  bool store(const Task&, const std::string& name, const Converted& converted, ConversionRecord& record) override {
    record.outputs.push_back(path_of(name));
    if (texture_) return true;
    texture_ =
        Texture::read(converted.file,
                      {.name = name, .loose_txi = converted.info.loose_txi, .dds_row_order = converted.info.row_order});
    return true;
  }

 private:
  const Destination& real_;
  std::optional<Texture>& texture_;
};

}  // namespace

std::unique_ptr<Destination> preview_destination(const Destination& real, std::optional<Texture>& texture) {
  return std::make_unique<PreviewDestination>(real, texture);
}

std::unique_ptr<Destination> destination_for(const Target& target, const BatchOptions& options,
                                             const std::atomic<bool>* cancel) {
  if (target.type == Target::Type::folder) return folder_destination(target, options);
  if (target.type == Target::Type::archive) return archive_destination(target, options, cancel);
  return std::make_unique<StreamDestination>();
}

}  // namespace retrotex
