#include <array>
#include <optional>

#include "core/findings/reference.hpp"
#include "core/lines.hpp"
#include "references/readers.hpp"
#include "references/words.hpp"

namespace retrotex {
namespace {

// A node's names wait for its end, since `render 0` may follow them.
struct TextNode {
  bool is_open = false;
  bool is_drawn = true;
  std::array<std::string_view, texture_slots> slots;
  std::string_view material;
};

std::string_view first_value(std::string_view line) {
  const std::string_view value = take_word(line);
  return value.substr(0, value.find('#'));
}

// Nearly all of a model is rows of numbers, which one look rules out.
bool starts_with_letter(std::string_view line) {
  for (const char letter : line) {
    if (!is_blank(letter)) return letter >= 'A';
  }
  return false;
}

class TextModelReader {
 public:
  TextModelReader(std::string_view text, ReferenceList& list) : lines_(text), list_(list) {}

  void read() {
    while (std::optional<std::string_view> line = lines_.next()) {
      if (!starts_with_letter(*line)) continue;
      const std::string_view word = take_word(*line);
      read_setting(word, first_value(*line));
    }
    const bool is_cut_short = node_.is_open;
    end_node();
    if (!is_model_) throw Error(reference_finding("references-unreadable", "it is neither a text nor a binary model"));
    if (is_cut_short) throw Error(reference_finding("references-unreadable", "it ends inside a node", lines_.offset()));
  }

 private:
  // The word says what a name is for, not the node's type, which real models misspell.
  void read_setting(std::string_view word, std::string_view value) {
    if (is_word(word, "node")) {
      end_node();
      is_model_ = node_.is_open = true;
      node_.is_drawn = !is_among(value, "aabb dummy");
    } else if (is_word(word, "endnode") || is_word(word, "endmodelgeom") || is_word(word, "doneanim") ||
               is_word(word, "donemodel")) {
      end_node();
    } else if (is_word(word, "newmodel")) {
      is_model_ = true;
    } else if (is_word(word, "render")) {
      if (is_among(value, "0 false")) node_.is_drawn = false;
    } else if (is_word(word, "bitmap")) {
      fill_slot(0, value);
    } else if (const std::optional<std::size_t> slot = texture_slot(word)) {
      fill_slot(*slot, value);
    } else if (is_word(word, "materialname")) {
      node_.material = value;
    } else if (is_word(word, "texture")) {
      list_.add(value, TextureUse::drawn);
    } else if (is_word(word, "texturenames")) {
      read_list(value, [&](std::string_view flare) { list_.add(flare, TextureUse::drawn); });
    } else if (is_word(word, "multimaterial")) {
      read_list(value, [](std::string_view /*surface*/) {});
    }
  }

  // Of two lines for one slot, the later is taken to win.
  void fill_slot(std::size_t slot, std::string_view name) {
    if (!is_texture_name(name)) return;
    std::string_view& earlier = node_.slots.at(slot);
    if (!earlier.empty() && earlier != name) list_.add_slot(earlier, slot, false);
    earlier = name;
  }

  // A count that is too high does not reach past the node's end.
  template <class Take>
  void read_list(std::string_view count, const Take& take) {
    for (std::size_t left = whole_number(count).value_or(0); left > 0;) {
      const std::optional<std::string_view> line = lines_.next();
      if (!line) return;
      const std::string_view item = first_value(*line);
      if (is_word(item, "endnode")) return end_node();
      if (item.empty()) continue;
      take(item);
      --left;
    }
  }

  void end_node() {
    for (std::size_t slot = 0; slot < node_.slots.size(); ++slot) {
      if (!node_.slots[slot].empty()) list_.add_slot(node_.slots[slot], slot, node_.is_drawn);
    }
    if (!node_.material.empty()) list_.add(node_.material, TextureUse::material, node_.is_drawn);
    node_ = {};
  }

  Lines lines_;
  ReferenceList& list_;
  TextNode node_;
  bool is_model_ = false;
};

}  // namespace

void read_text_model(std::string_view text, std::string_view /*stem*/, ReferenceList& list) {
  TextModelReader(text, list).read();
}

}  // namespace retrotex
