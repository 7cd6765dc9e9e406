#include "batch/join_order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <utility>

#include "core/findings/batch.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "inputs/reading.hpp"
#include "platform/failures.hpp"
#include "platform/os.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

using Files = std::vector<const Input*>;

constexpr std::string_view digits = "0123456789";
constexpr std::string_view separators = "_-. ";
constexpr std::size_t cube_faces = 6;

// In the order of a cube's layers.
constexpr std::array<std::array<std::string_view, 2>, cube_faces> face_names{
    {{"px", "posx"}, {"nx", "negx"}, {"py", "posy"}, {"ny", "negy"}, {"pz", "posz"}, {"nz", "negz"}}};

[[noreturn]] void refuse(std::string message) {
  throw Error(batch_finding("cannot-join", std::move(message)));
}

std::string_view stem(const Input* file) {
  return stem_of(file->relative_path);
}

/// Sorts as people count: each number is led by its length, so that f2 comes before f10.
std::string natural_key(const Input* file) {
  const std::string path = fold_case(without_extension(file->relative_path));
  std::string key;
  for (std::size_t at = 0; at < path.size();) {
    const std::size_t end = std::min(path.find_first_not_of(digits, at), path.size());
    if (end == at) {
      key += path[at++];
      continue;
    }
    const std::size_t start = std::min(path.find_first_not_of('0', at), end);
    key += fmt::format("{:04}{}", end - start, path.substr(start, end - start));
    at = end;
  }
  return key;
}

Files textures_in_order(std::span<const Input> inputs) {
  std::multimap<std::pair<std::uint32_t, std::string>, const Input*> sorted;
  for (const Input& input : inputs) {
    if (const Finding* error = first_error(input.findings)) throw failure_in(input.file.path, *error);
    if (input.type == InputType::texture) sorted.insert({{input.path_index, natural_key(&input)}, &input});
  }
  Files files;
  for (const auto& entry : sorted) files.push_back(entry.second);
  return files;
}

/// Takes "-N" off the end of the name.
std::optional<std::uint32_t> take_number(std::string_view& name) {
  const std::size_t dash = name.find_last_not_of(digits);
  std::uint32_t number = 0;
  if (dash == std::string_view::npos || name[dash] != '-' ||
      std::from_chars(name.data() + dash + 1, name.data() + name.size(), number).ec != std::errc()) {
    return {};
  }
  name = name.substr(0, dash);
  return number;
}

/// A split writes each mip after the level above it, so one that is older was not redone when that was painted.
bool is_stale(const Input& mip, const Input& above) {
  return is_on_disk(mip.file) && is_on_disk(above.file) &&
         os::status_of(mip.file.path).modified_ns < os::status_of(above.file.path).modified_ns;
}

/// If the files are NAME-LAYER-LEVEL, as `--split` names them, the numbers give the order.
std::optional<JoinOrder> order_of_split(const Files& files) {
  JoinOrder order;
  std::map<std::uint32_t, std::map<std::uint32_t, const Input*>> parts;
  for (const Input* file : files) {
    std::string_view name = stem(file);
    const std::optional<std::uint32_t> level = take_number(name);
    const std::optional<std::uint32_t> layer = take_number(name);
    if (!level || !layer) return {};
    if (!parts.empty() && name != order.name) {
      refuse(fmt::format("the inputs are parts of both {} and {}, so choose one with --match", order.name, name));
    }
    order.name = name;
    if (!parts[*layer].emplace(*level, file).second) return {};
  }
  if (parts.size() < 2) return {};
  for (const auto& [layer, levels] : parts) {
    if (!levels.contains(0)) return {};
    Files& chain = order.layers.emplace_back();
    for (const auto& [level, file] : levels) {
      if (level != chain.size() || (level > 0 && is_stale(*file, *chain.back()))) break;
      chain.push_back(file);
    }
  }
  return order;
}

/// The face that a word of the name stands for, such as the "px" of "sky_px".
std::optional<std::size_t> face_named(const Input* file) {
  const std::string name = ascii_lower(stem(file));
  for (std::size_t start = 0, end = 0; start < name.size(); start = end + 1) {
    end = std::min(name.find_first_of(separators, start), name.size());
    for (std::size_t face = 0; face < cube_faces; ++face) {
      if (std::ranges::count(face_names.at(face), name.substr(start, end - start)) > 0) return face;
    }
  }
  return {};
}

void place_named_faces(Files& files) {
  if (std::ranges::none_of(files, [](const Input* file) { return face_named(file).has_value(); })) return;
  Files faces;
  for (std::size_t face = 0; face < cube_faces; ++face) {
    const auto found = std::ranges::find(files, face, face_named);
    if (found == files.end())
      refuse(fmt::format("some files are named for their faces, but none for {}", face_names.at(face)[0]));
    faces.push_back(*found);
  }
  files = std::move(faces);
}

/// What the names start with, where that says more than the "f" of f1 and f2. Otherwise the folder's name.
std::string shared_name(const Files& files) {
  std::string_view shared = stem(files.front());
  for (const Input* file : files)
    shared = shared.substr(0, std::ranges::mismatch(shared, stem(file)).in1 - shared.begin());
  // A character of several bytes may have been cut.
  const std::string_view first = stem(files.front());
  while (!shared.empty() && shared.size() < first.size() && (first[shared.size()] & 0xC0) == 0x80)
    shared.remove_suffix(1);
  shared = shared.substr(0, shared.find_last_not_of(digits) + 1);
  shared = shared.substr(0, shared.find_last_not_of(separators) + 1);
  if (shared.size() > 1) return std::string(shared);
  const std::string folder = os::real_path(files.front()->place);
  return std::string(stem_of(folder).empty() ? first : stem_of(folder));
}

}  // namespace

JoinOrder order_for_joining(std::span<const Input> inputs, Layout layout) {
  Files files = textures_in_order(inputs);
  std::optional<JoinOrder> split = order_of_split(files);
  const std::size_t count = split ? split->layers.size() : files.size();
  if (layout == Layout::cube && count != cube_faces)
    refuse(fmt::format("a cube needs 6 faces, and the inputs hold {}", count));
  if (count < 2 || count > limits::frames) {
    refuse(fmt::format("a flipbook needs 2 to {} frames, and the inputs hold {}", limits::frames, count));
  }
  if (split) return std::move(*split);

  JoinOrder order{.name = shared_name(files)};
  if (layout == Layout::cube) place_named_faces(files);
  const auto path_of = [](const Input* file) { return file->relative_path; };
  if (layout == Layout::flipbook && std::ranges::is_sorted(files, {}, path_of) &&
      !std::ranges::is_sorted(files, {}, natural_key)) {
    order.findings.push_back(batch_finding(
        "frames-out-of-order", "the frames were given in the order of the alphabet, in which 10 comes before 2"));
  }
  for (const Input* file : files) order.layers.push_back({file});
  return order;
}

}  // namespace retrotex
