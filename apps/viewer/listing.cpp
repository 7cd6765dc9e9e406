#include "viewer/listing.hpp"

#include <algorithm>

#include "viewer/http.hpp"

namespace retrotex::viewer {

std::string Source::shown(const std::string& path) const {
  return drop ? drop->original_name(path) : path;
}

Command Source::command(const std::string& verb, std::span<const std::string> paths) const {
  Command words{"retrotex", verb};
  for (const std::string& path : paths) words.push_back(as_operand(shown(path)));
  return words;
}

Command Source::game_option() const {
  return game ? Command{"--game", std::string(name_of(*game))} : Command();
}

Listing::Listing(Source source, const std::atomic<bool>* cancel)
    : source_(std::move(source)), inputs_(list_inputs(source_.roots, {.game = source_.game, .cancel = cancel})) {
  const auto is_texture = [](const Input& input) { return input.type == InputType::texture; };
  texture_count_ = std::stable_partition(inputs_.begin(), inputs_.end(), is_texture) - inputs_.begin();
}

const Input& Listing::texture(std::uint64_t id) const {
  if (id >= texture_count_) throw Refusal(Status::not_found, "there is no such texture");
  return inputs_[id];
}

const Input& Listing::texture_at(const std::string& path) const {
  const auto found = std::ranges::find_if(inputs_, [&](const Input& input) { return input.file.path == path; });
  return texture(found - inputs_.begin());
}

std::string as_operand(const std::string& path) {
  return path.starts_with('-') ? "./" + path : path;
}

void append(Command& command, const Command& words) {
  command.insert(command.end(), words.begin(), words.end());
}

}  // namespace retrotex::viewer
