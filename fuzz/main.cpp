// libFuzzer's entry points. It ignores arguments that start with two dashes, so ours do:
//   --target=NAME   the parser to fuzz; without it, the names are listed
//   --seeds=FOLDER  write that target's seeds there first

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "target.hpp"

namespace retrotex::fuzz {
namespace {

Target chosen;

std::vector<Target> all_targets() {
  std::vector<Target> targets;
  for (const auto group : {archive_targets, texture_targets, picture_targets, reference_targets}) {
    for (const Target& target : group()) targets.push_back(target);
  }
  targets.insert(targets.end(), {png_target(), txi_target()});
  return targets;
}

std::string_view argument(std::span<char*> arguments, std::string_view prefix) {
  for (const std::string_view given : arguments) {
    if (given.starts_with(prefix)) return given.substr(prefix.size());
  }
  return {};
}

void write_seeds(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  int count = 0;
  for (const Bytes& seed : chosen.seeds()) {
    std::ofstream(folder / fmt::format("seed-{}", count++), std::ios::binary)
        << std::string(choice_bytes, '\0') << seed.text();
  }
}

void start(std::span<char*> arguments) {
  const std::string_view name = argument(arguments, "--target=");
  for (const Target& target : all_targets()) {
    if (name.empty()) fmt::print("{}\n", target.name);
    if (target.name == name) chosen = target;
  }
  if (name.empty()) std::exit(0);
  require(chosen.run != nullptr, "--target names a target");
  if (const std::string_view folder = argument(arguments, "--seeds="); !folder.empty()) write_seeds(folder);
}

}  // namespace

void require(bool holds, std::string_view promise) {
  if (holds) return;
  fmt::print(stderr, "Broken promise: {}\n", promise);
  std::abort();
}

}  // namespace retrotex::fuzz

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  retrotex::fuzz::start({*arguments, static_cast<std::size_t>(*count)});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size_bytes) {
  using namespace retrotex;
  if (size_bytes < fuzz::choice_bytes) return 0;
  const ByteSpan input(data, size_bytes);
  fuzz::Choices choices(input.first(fuzz::choice_bytes));
  // The file gets a buffer of its own, so that ASan also sees a read before its start.
  fuzz::chosen.run(Bytes::copy_of(input.subspan(fuzz::choice_bytes)), choices);
  return 0;
}
