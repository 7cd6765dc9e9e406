#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "retrotex/texture.hpp"

// A fuzzer's input is a fixed number of bytes that choose options, followed by the file.

namespace retrotex::fuzz {

inline constexpr std::size_t choice_bytes = 32;

/// Draws one choice from each byte. Zeros, which the seeds have, choose the defaults.
class Choices {
 public:
  explicit Choices(ByteSpan bytes) : bytes_(bytes) {}

  std::uint32_t below(std::size_t count) { return bytes_[next_++ % bytes_.size()] % count; }
  bool flag() { return below(2) == 1; }

  /// Nothing half of the time, or a value up to `last`.
  template <class Value>
  std::optional<Value> maybe(Value last) {
    const std::uint32_t count = static_cast<std::uint32_t>(last) + 1;
    const std::uint32_t drawn = below(2 * count);
    return drawn < count ? std::nullopt : std::optional(static_cast<Value>(drawn - count));
  }

 private:
  ByteSpan bytes_;
  std::size_t next_ = 0;
};

struct Target {
  std::string_view name;
  std::vector<Bytes> (*seeds)();
  void (*run)(const Bytes& file, Choices& choices);
};

std::vector<Target> texture_targets();
std::vector<Target> archive_targets();
std::vector<Target> picture_targets();
std::vector<Target> reference_targets();
Target png_target();
Target txi_target();

/// Aborts, naming the promise, unless it holds.
void require(bool holds, std::string_view promise);

/// What `step` gives, or nothing if it throws Error. Any other exception ends the program.
template <class Step>
auto unless_refused(const Step& step) -> std::optional<decltype(step())> {
  try {
    return step();
  } catch (const Error& error) {
    require(!error.finding().code.empty() && !error.finding().message.empty(), "an error has a code and a message");
    return std::nullopt;
  }
}

/// Describes, reads and exercises a file that has the extension of `kind`. Gives the texture, if it can be read.
std::optional<Texture> exercise_file(Kind kind, const Bytes& file, Choices& choices);

template <Kind kind>
Target file_target(std::vector<Bytes> (*seeds)()) {
  return {name_of(kind), seeds, [](const Bytes& file, Choices& choices) { exercise_file(kind, file, choices); }};
}

/// Decodes and checks a texture, and then rewrites or converts it in one of several ways.
void exercise_texture(const Texture& texture, Choices& choices);

}  // namespace retrotex::fuzz
