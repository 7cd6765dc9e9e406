#include <fmt/format.h>

#include <array>
#include <optional>
#include <utility>

#include "core/findings/reference.hpp"
#include "core/lines.hpp"
#include "references/readers.hpp"
#include "references/words.hpp"

namespace retrotex {

void read_material(std::string_view text, std::string_view stem, ReferenceList& list) {
  std::array<std::size_t, texture_slots> first_lines{};
  std::array<bool, texture_slots> is_reported{};
  std::string_view bitmap;
  Lines lines(text);
  while (const std::optional<std::string_view> line = lines.next()) {
    std::string_view rest = line->substr(0, line->find("//"));
    const std::string_view word = take_word(rest);
    if (is_word(word, "bitmap")) bitmap = take_word(rest);
    const std::optional<std::size_t> slot = texture_slot(word);
    if (!slot) continue;
    list.add_slot(take_word(rest), *slot);
    if (first_lines.at(*slot) == 0) {
      first_lines.at(*slot) = lines.number();
    } else if (!std::exchange(is_reported.at(*slot), true)) {
      list.add(reference_finding("repeated-mtr-slot", fmt::format("lines {} and {} both give texture{}",
                                                                  first_lines.at(*slot), lines.number(), *slot)));
    }
  }
  const bool has_texture0 = first_lines[0] != 0;
  list.add_slot(bitmap, 0, !has_texture0);
  if (!has_texture0) list.add(stem, TextureUse::drawn, false);
}

}  // namespace retrotex
