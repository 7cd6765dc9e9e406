// usage: retrotex_in_memory VERB INPUT [OTHER] [--OPTION [VALUE]]...
// Does a command's work through the library, on files that are already in memory, and prints its CPU time in seconds.
// OTHER, like the value of --like, holds one file for each of INPUT's.

#include <fmt/format.h>

#include <algorithm>

#include "harness.hpp"
#include "retrotex/convert.hpp"
#include "retrotex/inputs.hpp"
#include "retrotex/inspect.hpp"

namespace retrotex::bench {
namespace {

struct Command {
  std::string verb;
  std::vector<Bytes> files;
  std::vector<Bytes> others;
  ConvertOptions options;
};

std::vector<Bytes> files_at(const std::string& path) {
  std::vector<Bytes> files;
  for (const Input& input : list_inputs(std::span(&path, 1))) {
    if (input.type == InputType::texture) files.push_back(input.file.read());
  }
  return files;
}

Command parse(const std::vector<std::string>& words) {
  Command command{words.at(1), files_at(words.at(2))};
  const auto is_option = [&](std::size_t index) { return index == words.size() || words[index].starts_with("--"); };
  for (std::size_t index = 3; index < words.size(); ++index) {
    if (!is_option(index)) {
      command.others = files_at(words[index]);
    } else if (const std::string name = words[index].substr(2); name != "like") {
      set_option(command.options, name, is_option(index + 1) ? "" : words[++index]);
    }
  }
  return command;
}

void run_on_file(const Command& command, std::size_t index) {
  const Texture texture = Texture::read(command.files[index]);
  const auto other = command.others.empty() ? std::nullopt : std::optional(Texture::read(command.others.at(index)));
  if (command.verb == "convert") {
    convert(texture, command.options, {.like = other});
  } else if (command.verb == "check") {
    check_texture(texture, command.options.game, "name");
  } else if (command.verb == "compare" && other) {
    compare_textures(texture, *other);
  } else if (command.verb != "info") {
    throw UsageError("the verbs are convert, info, check and compare, which takes two inputs");
  }
}

}  // namespace
}  // namespace retrotex::bench

int main(int count, char** words) {
  using namespace retrotex::bench;
  try {
    const Command command = parse({words, words + count});
    fmt::print("{}\n", best_seconds([&] {
                 for (std::size_t index = 0; index < command.files.size(); ++index) run_on_file(command, index);
               }));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "retrotex_in_memory: %s\n", error.what());
    return 1;
  }
}
