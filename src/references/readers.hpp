#pragma once

#include <string_view>

#include "references/reference_list.hpp"

// One reader for each format. Each adds names as it goes, and throws Error where damage stops it. Text comes as UTF-8
// or ANSI without a byte-order mark, and `stem` is the file's name in lower case, without its folder or extension.

namespace retrotex {

bool is_binary_model(const Bytes& file);
void read_binary_model(const Bytes& file, ReferenceList& list);
void read_text_model(std::string_view text, std::string_view stem, ReferenceList& list);
void read_material(std::string_view text, std::string_view stem, ReferenceList& list);
void read_tileset(std::string_view text, std::string_view stem, ReferenceList& list);
void read_table(std::string_view text, std::string_view stem, ReferenceList& list);

}  // namespace retrotex
