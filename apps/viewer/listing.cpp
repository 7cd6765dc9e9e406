#include "viewer/listing.hpp"

#include <algorithm>

#include "viewer/http.hpp"

namespace retrotex::viewer {

Listing::Listing(Source source)
    : source_(std::move(source)), inputs_(list_inputs(source_.roots, {.game = source_.game})) {
  const auto is_texture = [](const Input& input) { return input.type == InputType::texture; };
  texture_count_ = std::stable_partition(inputs_.begin(), inputs_.end(), is_texture) - inputs_.begin();
}

const Input& Listing::texture(std::uint64_t id) const {
  if (id >= texture_count_) throw Refusal(Status::not_found, "there is no such texture");
  return inputs_[id];
}

std::string Listing::shown(const std::string& path) const {
  return source_.drop ? source_.drop->original_name(path) : path;
}

Command Listing::command(const std::string& verb, std::span<const std::string> paths) const {
  Command words{"retrotex", verb};
  for (const std::string& path : paths) words.push_back(as_operand(shown(path)));
  return words;
}

std::string as_operand(const std::string& path) {
  return path.starts_with('-') ? "./" + path : path;
}

}  // namespace retrotex::viewer
