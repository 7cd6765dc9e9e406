// Measures the codecs against their peers, and prints one JSON object a line.

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "harness.hpp"
#include "retrotex/texture.hpp"
#include "support/pictures.hpp"

namespace retrotex::bench {
namespace {

namespace fs = std::filesystem;

struct Arguments {
  std::optional<fs::path> folder;
  std::string only;
};

Arguments parse(std::span<char* const> words) {
  Arguments arguments;
  for (std::size_t index = 1; index < words.size(); ++index) {
    const std::string_view word = words[index];
    if (word == "--only" && index + 1 < words.size()) {
      arguments.only = words[++index];
    } else if (word.starts_with('-') || arguments.folder) {
      throw UsageError("usage: retrotex_bench [PICTURE_FOLDER] [--only SUBSTRING]");
    } else {
      arguments.folder = word;
    }
  }
  return arguments;
}

Image load_picture(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  const Bytes bytes(std::vector<std::uint8_t>(std::istreambuf_iterator<char>(file), {}));
  try {
    return Texture::read(bytes, {.name = path.filename().string()}).decode();
  } catch (const Error& error) {
    throw UsageError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

std::vector<Image> load_pictures(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const fs::path& path : std::vector<fs::path>(fs::directory_iterator(folder), {})) {
    if (path.extension() == ".png" || path.extension() == ".PNG") paths.push_back(path);
  }
  if (paths.empty()) throw UsageError(fmt::format("{} holds no PNG files", folder.string()));
  std::sort(paths.begin(), paths.end());
  std::vector<Image> pictures;
  std::transform(paths.begin(), paths.end(), std::back_inserter(pictures), load_picture);
  return pictures;
}

PictureSets load_sets(const fs::path& folder) {
  if (fs::is_directory(folder / "game") && fs::is_directory(folder / "crops")) {
    return {load_pictures(folder / "game"), load_pictures(folder / "crops")};
  }
  const std::vector<Image> pictures = load_pictures(folder);
  return {pictures, pictures};
}

PictureSets generate_sets() {
  PictureSets sets;
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    const testing::Alpha alpha = seed % 2 == 0 ? testing::Alpha::varied : testing::Alpha::opaque;
    sets.game.push_back(testing::natural_picture({512, 512}, seed, alpha));
    sets.crops.push_back(testing::natural_picture({256, 256}, seed + 4));
  }
  return sets;
}

void run(const Arguments& arguments) {
  std::vector<Benchmark> chosen = registered_benchmarks();
  std::erase_if(chosen, [&](const Benchmark& one) { return one.path.find(arguments.only) == std::string::npos; });
  if (chosen.empty()) return;
  const PictureSets sets = arguments.folder ? load_sets(*arguments.folder) : generate_sets();
  // libsquish and libimagequant would otherwise pass work to threads whose time is not counted.
  omp_set_num_threads(1);
  for (const Benchmark& benchmark : chosen) {
    fmt::print("{}\n", to_json(benchmark.path, benchmark.measure(sets)));
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace retrotex::bench

int main(int count, char** words) {
  try {
    retrotex::bench::run(retrotex::bench::parse({words, static_cast<std::size_t>(count)}));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "retrotex_bench: %s\n", error.what());
    return 1;
  }
}
