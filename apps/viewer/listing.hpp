#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "retrotex/inputs.hpp"
#include "viewer/drop.hpp"

namespace retrotex::viewer {

/// The words of a command line, not yet quoted: that depends on the shell, so the page does it.
using Command = std::vector<std::string>;

/// What the user has asked to see.
struct Source {
  std::vector<std::string> roots;
  std::optional<Game> game;
  std::shared_ptr<const Drop> drop;  ///< Keeps dropped files in being.

  /// A path as the user knows it.
  std::string shown(const std::string& path) const;
  /// "retrotex", the verb and these paths, none of which can be taken for an option.
  Command command(const std::string& verb, std::span<const std::string> paths) const;
  /// The `--game` option, if there is a game.
  Command game_option() const;
};

/// The files in a source at one moment. The page names a texture by its id, which is its place in textures().
class Listing {
 public:
  /// Once `cancel` is true, the listing ends early.
  explicit Listing(Source source, const std::atomic<bool>* cancel = nullptr);

  const Source& source() const { return source_; }
  /// The textures come first.
  std::span<const Input> inputs() const { return inputs_; }
  std::span<const Input> textures() const { return inputs().first(texture_count_); }
  std::span<const Input> others() const { return inputs().subspan(texture_count_); }
  /// These throw Refusal if there is no such texture.
  const Input& texture(std::uint64_t id) const;
  const Input& texture_at(const std::string& path) const;

 private:
  Source source_;
  std::vector<Input> inputs_;
  std::size_t texture_count_;
};

/// The same path, in a form that cannot be taken for an option or for standard input.
std::string as_operand(const std::string& path);

void append(Command& command, const Command& words);

}  // namespace retrotex::viewer
