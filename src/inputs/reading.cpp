#include "inputs/reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "containers/container.hpp"
#include "core/findings/batch.hpp"
#include "core/limits.hpp"
#include "core/loops.hpp"
#include "core/text.hpp"
#include "inputs/companions.hpp"
#include "inputs/mod_data.hpp"
#include "platform/failures.hpp"
#include "platform/file_source.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

// Up to this size, one read of the whole file is cheaper than reading its header first.
constexpr std::uint64_t small_file_bytes = 1 << 20;

std::optional<Txi> loose_txi_of(const Input& input) {
  if (input.txi) return read_txi_file(*input.txi);
  return input.inherited_txi ? settings_in(*input.inherited_txi) : std::nullopt;
}

}  // namespace

Bytes InputFile::read() const {
  return open()->read_all();
}

std::shared_ptr<const ByteSource> InputFile::open() const {
  if (is_on_disk(*this)) return std::make_shared<OpenFile>(path);
  if (!source) throw read_failure(path, "it lies outside its archive");
  const auto* closed = dynamic_cast<const ClosedFile*>(source.get());
  return closed != nullptr ? closed->open() : source;
}

bool is_on_disk(const InputFile& file) {
  return !file.source && file.archive.empty();
}

const Finding* first_error(const Findings& findings) {
  const auto found = std::find_if(findings.begin(), findings.end(),
                                  [](const Finding& finding) { return finding.severity == Severity::error; });
  return found == findings.end() ? nullptr : &*found;
}

void require_listed(const Input& input) {
  if (const Finding* error = first_error(input.findings)) throw Error(*error);
}

std::shared_ptr<const ByteSource> open_input(const Input& input) {
  require_listed(input);
  return input.file.open();
}

Txi read_txi_file(const InputFile& file) {
  try {
    return Txi(std::string(file.open()->read(0, limits::txi_bytes + 1).text()));
  } catch (const Error& error) {
    throw failure_in(file.path, error.finding());
  }
}

std::optional<Txi> embedded_txi_of(const InputFile& file) {
  return describe_texture(*file.open(), {.name = file.path}).embedded_txi;
}

std::optional<Txi> settings_in(const InputFile& file) {
  if (!embeds_txi(file)) return read_txi_file(file);
  std::optional<Txi> txi;
  try {
    txi = embedded_txi_of(file);
  } catch (const Error& error) {
    // The game can take no settings from a file that is no TPC, but one that we may not open could have some.
    if (error.finding() == batch_finding.code("cannot-read")) throw failure_in(file.path, error.finding());
  }
  return txi && !txi->blank() ? txi : std::nullopt;
}

ReadOptions read_options_of(const Input& input, const Repairs& repairs) {
  require_listed(input);
  return {.name = std::string(last_part(input.file.path)),
          .loose_txi = loose_txi_of(input),
          .dds_row_order = input.dds_row_order,
          .salvage = repairs.salvage,
          .swap_aspect = repairs.swap_aspect,
          .dds_row_source = input.dds_row_source,
          .game = input.mod && input.mod->data().options().game ? input.mod->data().options().game : input.install};
}

Kind kind_of(const Input& input) {
  return detect_kind(*open_input(input), last_part(input.file.path));
}

TextureInfo describe_input(const Input& input, const Repairs& repairs) {
  const ReadOptions options = read_options_of(input, repairs);
  TextureInfo info = describe_texture(*input.file.open(), options);
  info.findings.insert(info.findings.begin(), input.findings.begin(), input.findings.end());
  return info;
}

std::optional<Bytes> read_file_within(const InputFile& file, const ReadOptions& options,
                                      std::uint64_t allowance_bytes) {
  std::shared_ptr<const ByteSource> source = file.open();
  if (source->size() <= small_file_bytes) source = std::make_shared<MemorySource>(source->read_all());
  // The header also refuses a huge file that is no texture, before any of it is in memory.
  const TextureInfo info = describe_texture(*source, options);
  if (std::uint64_t{info.layers} * info.size.area() * sizeof(Rgba) > allowance_bytes) return {};
  return source->read_all();
}

std::optional<Texture> read_input_within(const Input& input, const Repairs& repairs, std::uint64_t allowance_bytes) {
  const ReadOptions options = read_options_of(input, repairs);
  const std::optional<Bytes> file = read_file_within(input.file, options, allowance_bytes);
  return file ? std::optional(Texture::read(*file, options)) : std::nullopt;
}

Texture read_input(const Input& input, const Repairs& repairs) {
  return *read_input_within(input, repairs, std::numeric_limits<std::uint64_t>::max());
}

void describe_inputs(std::span<const Input> inputs, const Repairs& repairs, const Executor& executor,
                     const std::function<void(const Input&, const Description&)>& report, Purposes purposes) {
  if (purposes == Purposes::wanted && !inputs.empty() && inputs.front().mod)
    inputs.front().mod->read_references(executor);
  InOrder<Description> in_order([&](std::size_t index, const Description& description) {
    if (description.info || !description.findings.empty()) report(inputs[index], description);
  });
  executor.for_each(inputs.size(), [&](std::size_t index) {
    const Input& input = inputs[index];
    Description description;
    if (input.type != InputType::texture) {
      description.findings = input.findings;
    } else if (const auto failure = failure_of([&] { description.info = describe_input(input, repairs); })) {
      description.findings = {*failure};
    } else if (purposes == Purposes::wanted) {
      description.purpose = purpose_of(input, *description.info);
    }
    in_order.put(index, std::move(description));
  });
}

Texture load_texture(const std::string& path, const Repairs& repairs) {
  const std::vector<Input> inputs = list_inputs(std::span(&path, 1));
  const auto is_texture = [](const Input& input) { return input.type == InputType::texture; };
  const auto count = std::count_if(inputs.begin(), inputs.end(), is_texture);
  if (count == 1) return read_input(*std::find_if(inputs.begin(), inputs.end(), is_texture), repairs);
  for (const Input& input : inputs) require_listed(input);
  throw Error(batch_finding("not-one-texture", fmt::format("it holds {} textures, where one is needed", count)));
}

TxiInUse read_txi(const Input& input) {
  require_listed(input);
  TxiInUse in_use;
  for (const InputFile& file : input.hidden) {
    if (!kind_by_extension(file.path)) in_use.hidden.push_back(file.path);
  }
  if (input.type == InputType::txi) return {read_txi_file(input.file), input.file.path, in_use.hidden};

  const TextureInfo info = describe_input(input);
  in_use.txi = info.txi();
  if (input.txi) {
    in_use.path = input.txi->path;
    if (info.embedded_txi && !info.embedded_txi->blank()) in_use.hidden.push_back(input.file.path);
  } else if (info.loose_txi) {
    in_use.path = input.inherited_txi->path;
  } else {
    in_use.path = info.embedded_txi ? input.file.path : sidecar_of(input.file.path);
  }
  return in_use;
}

std::optional<Txi> load_txi(const std::string& path) {
  std::vector<Input> inputs = list_inputs(std::span(&path, 1));
  if (inputs.size() != 1) throw UsageError(fmt::format("{} is not one file", path));
  if (!kind_by_extension(path)) inputs[0].type = InputType::txi;
  std::optional<Txi> txi;
  if (const auto failure = failure_of([&] { txi = read_txi(inputs[0]).txi; })) throw failure_in(path, *failure);
  return txi && txi->text().starts_with(utf8_byte_order_mark) ? txi->for_game() : txi;
}

}  // namespace retrotex
