#include <fmt/format.h>

#include "core/text.hpp"
#include "outputs/writer.hpp"
#include "platform/paths.hpp"
#include "platform/pending_file.hpp"

namespace retrotex {

void save_file(const std::string& path, const Bytes& bytes, bool replace) {
  PendingFile file(path, replace ? Durability::on_disk : Durability::cached);
  file.write(bytes.span());
  file.publish(replace);
}

// A batch of one, so that an old TXI, a HAK's row order and the rest are dealt with as anywhere else.
Converted save_texture(const Texture& texture, const std::string& path, const ConvertOptions& options, bool replace,
                       ConvertContext context, const Executor& executor) {
  // What a program saves from memory cannot be made again, so it counts as someone's edit.
  const BatchOptions batch{.output = path,
                           .convert = options,
                           .overwrite = replace ? Overwrite::always : Overwrite::never,
                           .keeps_record = false};
  const Target target = target_of(path);
  if (target.file_name.empty()) {
    throw UsageError(fmt::format("{} does not name a .png, .tga, .3df, .dds or .tpc file", path));
  }
  validate(batch);
  const std::unique_ptr<Destination> destination = destination_for(target, batch, nullptr);
  Writer writer(target, batch, *destination);
  const Input input{.file = {.path = std::string(standard_stream), .source = std::make_shared<MemorySource>(Bytes())}};
  Task task{.input = &input, .outputs = {{destination->name_for(target.file_name)}}};
  writer.prepare(std::span(&task, 1));
  if (const Finding* error = first_error(task.findings)) throw Error(*error);

  context.extension = lower_extension(path);
  context.dds_row_order = destination->dds_row_order();
  Converted converted = convert(texture, options, context, executor);
  ConversionRecord record;
  writer.store(task, task.outputs.front().name, converted, {}, record);
  writer.clear_the_way(task, record);
  writer.finish();
  converted.info.findings.insert(converted.info.findings.end(), record.findings.begin(), record.findings.end());
  return converted;
}

}  // namespace retrotex
