#include "inputs/places.hpp"

#include <algorithm>
#include <numeric>

#include "core/findings/batch.hpp"
#include "core/text.hpp"
#include "games/game_profile.hpp"
#include "platform/failures.hpp"
#include "platform/file_source.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

constexpr int most_readings = 5;

InputType type_by_extension(std::string_view name) {
  return kind_by_extension(name) ? InputType::texture : type_apart_from_textures(name);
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

Input member_input(const std::string& archive, const Member& member) {
  Input input{.type = type_by_extension(member.file_name),
              .file = {join(archive, member.file_name), archive},
              .relative_path = member.file_name,
              .name = member.resource.name,
              .place = archive};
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

InputType type_apart_from_textures(std::string_view name) {
  const std::string extension = lower_extension(name);
  if (extension == "txi") return InputType::txi;
  return type_of_extension(extension) ? InputType::resource : InputType::other;
}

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

bool is_nwn_archive(const std::string& path, const std::optional<ErfHeader>& header, bool lies_in_nwn) {
  if (!header) return lies_in_nwn;
  if (header->signature.ends_with("V1.1")) return false;  // These are NWN2's.
  const std::string extension = lower_extension(path);
  return lies_in_nwn || extension == "hak" || extension == "mod" || header->signature.starts_with("HAK ") ||
         header->signature.starts_with("MOD ");
}

void put_in_nwn_place(Input& input) {
  input.dds_row_order = RowOrder::bottom_first;
  input.dds_row_source = RowOrderSource::place;
}

Inputs list_archive(const std::string& path, FolderCache& folders, bool lies_in_nwn) {
  Archive archive;
  const auto read = [&] {
    archive = read_archive(std::make_shared<ClosedFile>(path), path,
                           [&](const std::string& bif) { return open_bif(folder_of(path), bif, folders); });
  };
  std::optional<Finding> failure = failure_of(read);
  // Another run may have just put a new archive in its place.
  for (int attempt = 1; attempt < most_readings && failure && *failure == batch_finding.code("input-changed");
       ++attempt)
    failure = failure_of(read);
  if (failure) return {place_input(path, {*failure})};

  const bool is_nwn = is_nwn_archive(path, archive.erf_header, lies_in_nwn);
  Inputs inputs;
  inputs.reserve(archive.members.size() + 1);
  if (!archive.findings.empty()) inputs.push_back(place_input(path, std::move(archive.findings)));
  for (const std::size_t index : order_by_name(archive.members)) {
    inputs.push_back(member_input(path, archive.members[index]));
    if (is_nwn) put_in_nwn_place(inputs.back());
  }
  return inputs;
}

std::optional<std::size_t> load_rank(std::string_view path, Game game) {
  return profile_of(game).load_rank(path);
}

}  // namespace retrotex
