#pragma once

#include <unordered_map>

#include "inputs/places.hpp"
#include "references/references.hpp"

namespace retrotex {

/// A model, material, table, TXI or TPC, with the names in it.
struct Referrer {
  std::string path;
  References references;  ///< Its findings also say why a file could not be read.
};

struct Mention {
  const Referrer* by;
  TextureUse use;
};

/// What the files of a mod say about its textures.
class Usage {
 public:
  /// Reads those of `files` that can name a texture.
  Usage(std::span<const Input* const> files, const Executor& executor);
  Usage(const Usage&) = delete;
  Usage& operator=(const Usage&) = delete;

  /// Only those that name something or have findings, in the order of the files.
  std::span<const Referrer> referrers() const { return referrers_; }

  /// `name` is a lookup_name(). Mentions of a material of that name are left out.
  std::span<const Mention> mentions_of(const std::string& name) const;

 private:
  std::vector<Referrer> referrers_;
  std::unordered_map<std::string, std::vector<Mention>> mentions_;
};

}  // namespace retrotex
