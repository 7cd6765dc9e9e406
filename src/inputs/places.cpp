#include "inputs/places.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "core/text.hpp"
#include "games/game_profile.hpp"
#include "platform/failures.hpp"
#include "platform/file_source.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

InputType type_by_extension(std::string_view name) {
  if (kind_by_extension(name)) return InputType::texture;
  const std::string extension = lower_extension(name);
  if (extension == "txi") return InputType::txi;
  return type_of_extension(extension) ? InputType::resource : InputType::other;
}

// NWN:EE keeps its KEYs in data/ but counts their paths from the folder above, and a KEY that was copied out of a game
// often has its BIFs beside it.
std::shared_ptr<const ByteSource> open_bif(const std::string& key_folder, const std::string& path,
                                           FolderCache& folders) {
  std::optional<std::string> found = folders.find(key_folder, path);
  if (!found) found = folders.find(key_folder, last_part(path));
  if (!found) found = folders.find(join(key_folder, ".."), path);
  return found ? std::make_shared<ClosedFile>(*found) : nullptr;
}

Input member_input(const std::string& archive, const Member& member, RowOrder dds_row_order) {
  Input input{.type = type_by_extension(member.file_name),
              .file = {join(archive, member.file_name), archive},
              .relative_path = member.file_name,
              .name = member.resource.name,
              .place = archive,
              .dds_row_order = dds_row_order};
  if (const auto failure = failure_of([&] { member.open(); })) {
    input.findings.push_back(*failure);
  } else {
    input.file.source =
        std::make_shared<ClosedFile>(dynamic_cast<const ClosedFile&>(*member.file), member.offset, member.size_bytes);
  }
  return input;
}

std::vector<std::size_t> order_by_name(const std::vector<Member>& members) {
  std::vector<std::pair<std::string, std::string_view>> keys;
  keys.reserve(members.size());
  for (const Member& member : members) keys.emplace_back(fold_case(stem_of(member.file_name)), member.file_name);
  std::vector<std::size_t> order(members.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t left, std::size_t right) { return keys[left] < keys[right]; });
  return order;
}

}  // namespace

Input file_input(const std::string& path) {
  const std::string folder = folder_of(path);
  return {.type = type_by_extension(path),
          .file = {path},
          .relative_path = std::string(last_part(path)),
          .name = std::string(stem_of(path)),
          .place = folder.empty() ? "." : folder};
}

Input place_input(const std::string& path, Findings findings) {
  Input input = file_input(path);
  input.type = InputType::place;
  input.findings = std::move(findings);
  return input;
}

bool has_archive_signature(const ByteSource& file) {
  return detect_archive(file.read(0, archive_signature_bytes).span()).has_value();
}

RowOrder archive_row_order(const std::string& path, const std::optional<ErfHeader>& header) {
  const bool is_hak = lower_extension(path) == "hak" || (header && header->signature.starts_with("HAK "));
  return is_hak || lies_in_nwn_install(folder_of(path)) ? RowOrder::bottom_first : RowOrder::top_first;
}

Inputs list_archive(const std::string& path, FolderCache& folders) {
  Archive archive;
  const auto failure = failure_of([&] {
    archive = read_archive(std::make_shared<ClosedFile>(path), path,
                           [&](const std::string& bif) { return open_bif(folder_of(path), bif, folders); });
  });
  if (failure) return {place_input(path, {*failure})};

  const RowOrder order = archive_row_order(path, archive.erf_header);
  Inputs inputs;
  inputs.reserve(archive.members.size() + 1);
  if (!archive.findings.empty()) inputs.push_back(place_input(path, std::move(archive.findings)));
  for (const std::size_t index : order_by_name(archive.members)) {
    inputs.push_back(member_input(path, archive.members[index], order));
  }
  return inputs;
}

void link_siblings(Inputs& siblings) {
  std::unordered_map<std::string, std::vector<const Input*>> txis;
  std::unordered_map<std::string, std::vector<std::pair<Input*, Role>>> maps_by_base;
  for (Input& input : siblings) {
    const std::string stem = fold_case(stem_of(input.relative_path));
    if (input.type == InputType::txi) txis[stem].push_back(&input);
    const MapName map = split_map_name(stem);
    if (input.type != InputType::texture || map.role == Role::surface) continue;
    maps_by_base[std::string(map.base)].push_back({&input, map.role});
  }
  for (Input& texture : siblings) {
    if (texture.type != InputType::texture) continue;
    const std::string stem = fold_case(stem_of(texture.relative_path));
    if (const auto maps = maps_by_base.extract(stem)) {
      for (const auto& [map, role] : maps.mapped()) map->role = role;
    }

    const auto found = txis.find(stem);
    if (found == txis.end()) continue;
    const Input* txi = found->second.front();
    for (const Input* other : found->second) txi = other->name == texture.name ? other : txi;
    texture.txi = txi->file;
    if (const Finding* error = first_error(txi->findings)) {
      texture.findings.push_back(failure_in(txi->file.path, *error).finding());
    }
  }
}

void remove_linked_txis(Inputs& inputs) {
  std::unordered_set<std::string> linked;
  for (const Input& input : inputs) {
    if (input.txi) linked.insert(input.txi->path);
  }
  std::erase_if(inputs,
                [&](const Input& input) { return input.type == InputType::txi && linked.contains(input.file.path); });
}

std::optional<std::size_t> load_rank(std::string_view path, Game game) {
  return profile_of(game).load_rank(path);
}

}  // namespace retrotex
