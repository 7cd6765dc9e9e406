#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "references/references.hpp"

namespace retrotex {

/// Gathers one file's references, tidied and without repeats.
class ReferenceList {
 public:
  /// Takes a name as the file spells it. Rubbish, and the words that mean "none", are left out.
  /// Throws Error past the limit on names.
  void add(std::string_view name, TextureUse use, bool required = true);
  void add(Finding finding) { references_.findings.push_back(std::move(finding)); }
  /// For the texture slots 0 to 10 of a mesh or an MTR.
  void add_slot(std::string_view name, std::size_t slot, bool is_drawn = true);

  References finish() && { return std::move(references_); }

 private:
  References references_;
  std::unordered_map<std::string, std::size_t> positions_;  ///< By name, followed by a byte for the use.
};

/// False for an empty name, for `null` and `****`, and for bytes that can be no name.
bool is_texture_name(std::string_view name);

}  // namespace retrotex
