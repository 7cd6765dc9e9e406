#include <algorithm>
#include <set>

#include "archives/builders.hpp"
#include "archives/erf_writer.hpp"
#include "core/text.hpp"
#include "support/textures.hpp"
#include "target.hpp"

namespace retrotex::fuzz {
namespace {

using namespace testing;
using File = std::shared_ptr<const ByteSource>;

Contents sample_contents() {
  return {{"wall", 3007, std::string(random_file({.size = {4, 4}}).text())},
          {"wall", 2022, "cube 1\r\n"},
          {"WALL", 2022, ""},
          {"../con", 2999, "x"}};
}

std::string sample_key() {
  return key_bytes({{"data\\a.bif", sample_contents()}, {"missing.bif", {{"floor", 3, ""}}}});
}

void require_safe_names(const Archive& archive) {
  std::set<std::string> names;
  for (const Member& member : archive.members) {
    const std::string& name = member.file_name;
    const auto is_unsafe = [](unsigned char byte) { return byte < ' ' || byte == '/' || byte == '\\' || byte == ':'; };
    require(!name.starts_with('.') && std::none_of(name.begin(), name.end(), is_unsafe), "a member's name is safe");
    require(names.insert(ascii_lower(name)).second, "members' names differ in more than letter case");
    require(resource_of(name) == member.resource || member.resource.type > 0xFFFF, "a name leads back to its member");
  }
}

void require_rewritable(const Archive& archive) {
  const ErfHeader header = archive.erf_header.value_or(*new_erf_header("hak"));
  std::string written;
  const auto finished = unless_refused([&] {
    write_erf(header, pointers_to(archive.members), [&](ByteSpan bytes) { written += Bytes(nullptr, bytes).text(); });
    return true;
  });
  require(finished || written.empty(), "an archive is refused before its first byte is written");
  if (!finished) return;
  const Archive again = read_archive(source_of(written));
  require(contents_of(again) == contents_of(archive), "a rewritten archive has the same members");
  require(again.erf_header->descriptions == header.descriptions && again.erf_header->spare == header.spare,
          "a rewritten archive has the same header");
}

void exercise_archive(const File& file, const File& bif, Choices& choices) {
  const auto open_bif = [&](const std::string& path) {
    require(!path.starts_with('/') && ("/" + path + "/").find("/../") == std::string::npos &&
                path.find_first_of(":\\") == std::string::npos,
            "a BIF lies inside the game's folder");
    return path.starts_with("data") ? bif : nullptr;
  };
  const auto archive = unless_refused([&] { return read_archive(file, choices.flag() ? "a.bzf" : "a", open_bif); });
  if (!archive || archive->members.empty()) return;
  require_safe_names(*archive);
  require_rewritable(*archive);

  const Member& member = archive->members[choices.below(archive->members.size())];
  if (const auto content = unless_refused([&] { return member.open(); })) {
    require((*content)->read_all().size() == member.size_bytes, "a member that opens is whole");
    unless_refused([&] { return describe_texture(**content, {.name = member.file_name}); });
  }
}

void run_archive(const Bytes& file, Choices& choices) {
  static const File bif = source_of(bif_bytes(sample_contents()));
  exercise_archive(std::make_shared<MemorySource>(file), bif, choices);
}

// A BIF is only read through its KEY.
void run_bif(const Bytes& file, Choices& choices) {
  static const File key = source_of(sample_key());
  exercise_archive(key, std::make_shared<MemorySource>(file), choices);
}

std::vector<Bytes> erf_seeds() {
  std::vector<Bytes> seeds;
  for (const char* signature : {"ERF V1.0", "MOD V1.0", "HAK V1.0", "ERF V1.1"}) {
    seeds.push_back(Bytes::copy_of(erf_bytes(sample_contents(), {.signature = signature, .description = "A mod"})));
  }
  return seeds;
}

}  // namespace

std::vector<Target> archive_targets() {
  return {{"erf", erf_seeds, run_archive},
          {"rim", [] { return std::vector{Bytes::copy_of(rim_bytes(sample_contents()))}; }, run_archive},
          {"key", [] { return std::vector{Bytes::copy_of(sample_key())}; }, run_archive},
          {"bif", [] { return std::vector{Bytes::copy_of(bif_bytes(sample_contents()))}; }, run_bif}};
}

}  // namespace retrotex::fuzz
