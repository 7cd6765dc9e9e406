#include <algorithm>
#include <array>
#include <unordered_map>

#include "core/findings/batch.hpp"
#include "core/loops.hpp"
#include "inputs/reading.hpp"
#include "platform/failures.hpp"
#include "platform/folders.hpp"
#include "platform/os.hpp"
#include "platform/paths.hpp"
#include "retrotex/batch.hpp"
#include "retrotex/inspect_inputs.hpp"

namespace retrotex {
namespace {

struct Side {
  std::vector<const Input*> textures;
  std::vector<const Input*> failures;  // Places that could not be listed.
  bool single = false;                 // The path names one texture itself.
};

Side side_of(const std::vector<Input>& inputs, const std::string& path) {
  Side side;
  for (const Input& input : inputs) {
    if (input.type == InputType::texture) side.textures.push_back(&input);
    if (input.type == InputType::place && first_error(input.findings)) side.failures.push_back(&input);
  }
  side.single = side.textures.size() == 1 && !is_folder(path) &&
                side.textures.front()->file.archive != without_trailing_separators(path);
  return side;
}

// Either may be null.
struct Pair {
  const Input* first = nullptr;
  const Input* second = nullptr;
};

using Key = std::string_view (*)(std::string_view relative_path);

std::string_view whole(std::string_view relative_path) {
  return relative_path;
}

// From the closest match to the loosest. An export may keep its source's extension ("black.dds.png"), and an archive
// has no subfolders.
constexpr auto key_rounds = std::to_array<std::pair<Key, Key>>({
    {whole, whole},
    {whole, without_extension},
    {without_extension, whole},
    {without_extension, without_extension},
    {stem_of, stem_of},
});

std::vector<Pair> pair_by_name(const Side& first, const Side& second) {
  std::vector<Pair> pairs;
  for (const Input* input : first.textures) pairs.push_back({input});
  std::vector<const Input*> unpaired = second.textures;
  for (const auto& [first_key, second_key] : key_rounds) {
    std::unordered_map<std::string, std::vector<std::size_t>> waiting;  // The earliest is last.
    for (std::size_t index = unpaired.size(); index-- > 0;) {
      waiting[fold_case(second_key(unpaired[index]->relative_path))].push_back(index);
    }
    for (Pair& pair : pairs) {
      if (pair.second != nullptr) continue;
      const auto match = waiting.find(fold_case(first_key(pair.first->relative_path)));
      if (match == waiting.end() || match->second.empty()) continue;
      std::swap(pair.second, unpaired[match->second.back()]);
      match->second.pop_back();
    }
    std::erase(unpaired, nullptr);
  }
  for (const Input* input : unpaired) pairs.push_back({nullptr, input});
  return pairs;
}

std::vector<Pair> pairs_of(const Side& first, const Side& second) {
  if (first.single && second.single) return {{first.textures.front(), second.textures.front()}};
  std::vector<Pair> pairs = pair_by_name(first, second);
  // One file, or a path that could not be listed, is not said to lack every other name.
  const auto hides_others = [](const Side& side) {
    return side.single || (side.textures.empty() && !side.failures.empty());
  };
  std::erase_if(pairs, [&](const Pair& pair) {
    return (!pair.first && hides_others(first)) || (!pair.second && hides_others(second));
  });
  return pairs;
}

// A shade picture and its layer picture stand for the PLT that they would make.
std::optional<Texture> read_with_layers(const Input& input, std::uint64_t allowance_bytes) {
  std::optional<Texture> texture = read_input_within(input, {}, allowance_bytes);
  if (!texture || !input.layers) return texture;
  const Texture layers = Texture::read(input.layers->read(), {.name = input.layers->path});
  const Converted plt = convert(*texture, {.kind = Kind::plt}, {.layers = layers});
  return Texture::read(plt.file, {.loose_txi = plt.info.loose_txi});
}

class Comparer {
 public:
  Comparer(const CompareOptions& options, const Executor& executor) : options_(options), executor_(executor) {}

  // Empty if the pair must wait for more memory.
  std::optional<CompareRecord> compare(const Pair& pair, std::uint64_t allowance_bytes) const {
    CompareRecord record{pair.first ? pair.first->file.path : "", pair.second ? pair.second->file.path : ""};
    if (!pair.first || !pair.second) return record;
    const std::optional<Texture> first = read(*pair.first, allowance_bytes / 2, record);
    const std::optional<Texture> second = read(*pair.second, allowance_bytes / 2, record);
    if (!record.findings.empty()) return record;
    if (!first || !second) return {};
    std::optional<Finding> failure = failure_of([&] {
      const Comparison& comparison = record.comparison.emplace(compare_textures(*first, *second, executor_));
      record.diff = save_difference(*first, *second, comparison, *pair.first);
    });
    if (failure && *failure == batch_finding.code("output-exists")) {
      failure->remedy = "replace it with --force";  // There is no --update here.
    }
    if (failure) record.findings.push_back(*failure);
    return record;
  }

 private:
  static std::optional<Texture> read(const Input& input, std::uint64_t allowance_bytes, CompareRecord& record) {
    std::optional<Texture> texture;
    if (const auto failure = failure_of([&] { texture = read_with_layers(input, allowance_bytes); })) {
      record.findings.push_back(failure_in(input.file.path, *failure).finding());
    }
    return texture;
  }

  std::string save_difference(const Texture& first, const Texture& second, const Comparison& comparison,
                              const Input& input) const {
    const bool to_folder = !kind_by_extension(options_.diff);
    if (options_.diff.empty() || (to_folder && comparison.first_differing_level != 0)) return {};
    const std::optional<Image> picture = difference_picture(first, second, executor_);
    if (!picture) return {};
    std::string path = to_folder ? join(options_.diff, input.relative_path + ".png") : options_.diff;
    const Converted converted =
        convert(Texture::from_image(*picture), {.kind = kind_by_extension(path)}, {}, executor_);
    save_file(path, converted.file, options_.replace);
    return path;
  }

  const CompareOptions& options_;
  const Executor& executor_;
};

bool is_file_at(const Input* input, const std::string& path) {
  return input != nullptr && is_on_disk(input->file) && os::status_of(path).type == os::FileType::file &&
         os::real_path(input->file.path) == os::real_path(path);
}

void require_usable_diff(const std::string& diff, const std::vector<Pair>& pairs, bool two_files) {
  const std::optional<Kind> kind = kind_by_extension(diff);
  if (diff.empty() || (!kind && !two_files)) return;
  if (kind != Kind::png && kind != Kind::tga) throw UsageError("--diff writes a PNG or a TGA: give it that extension");
  if (pairs.size() > 1) throw UsageError("--diff needs a folder when there are several textures to compare");
  if (!pairs.empty() && (is_file_at(pairs.front().first, diff) || is_file_at(pairs.front().second, diff))) {
    throw UsageError("--diff names one of the two textures");
  }
}

}  // namespace

void compare_inputs(const std::string& first, const std::string& second, const ListOptions& listing,
                    const CompareOptions& options, const Executor& executor,
                    const std::function<void(const CompareRecord&)>& report) {
  ListOptions without_diffs = listing;
  if (!options.diff.empty()) without_diffs.skip.push_back(options.diff);
  const std::vector<Input> first_inputs = list_inputs(std::span(&first, 1), without_diffs);
  const std::vector<Input> second_inputs = list_inputs(std::span(&second, 1), without_diffs);
  const Side first_side = side_of(first_inputs, first);
  const Side second_side = side_of(second_inputs, second);
  const std::vector<Pair> pairs = pairs_of(first_side, second_side);
  require_usable_diff(options.diff, pairs, first_side.single && second_side.single);

  for (const Side* side : {&first_side, &second_side}) {
    for (const Input* place : side->failures) {
      CompareRecord record{first, second};
      for (const Finding& finding : place->findings) {
        if (finding.severity == Severity::error)
          record.findings.push_back(failure_in(place->file.path, finding).finding());
      }
      report(record);
    }
  }

  const Comparer comparer(options, executor);
  InOrder<CompareRecord> in_order([&](std::size_t, const CompareRecord& record) { report(record); });
  for_each_within_budget(pairs.size(), executor, [&](std::size_t index, std::uint64_t allowance_bytes) {
    std::optional<CompareRecord> record = comparer.compare(pairs[index], allowance_bytes);
    const Finding* failure = record ? first_error(record->findings) : nullptr;
    if (!record || (failure != nullptr && was_crowded_out(*failure, allowance_bytes))) return false;
    in_order.put(index, std::move(*record));
    return true;
  });
}

}  // namespace retrotex
