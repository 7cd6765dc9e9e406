#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "inputs/mod_data.hpp"

namespace retrotex {

/// What the game would find under one name.
struct Supply {
  bool has_texture = false;  ///< Or a TXI that needs none.
  bool has_tga = false;
  bool has_plt = false;
  bool has_material = false;
};

/// Puts a check's questions to the Mods of its inputs, and to what is under CheckOptions::against. Names are as
/// lookup_name() gives them. It is for one thread.
class NameLookup {
 public:
  NameLookup(std::span<const Input> inputs, std::span<const std::string> against);

  std::span<const ModData* const> mods() const { return mods_; }
  /// What `against` holds, with the entries that say why a path could not be listed.
  std::span<const Input> against() const { return against_.inputs(); }
  bool has_whole_install() const;

  const Supply& supply_of(const std::string& name);
  bool has_texture(const std::string& name) { return supply_of(name).has_texture; }

 private:
  std::vector<const Input*> files_named(const std::string& name) const;

  NameIndex index_;  ///< A program may have made inputs that belong to no Mod.
  std::vector<const ModData*> mods_;
  ModData against_;
  std::unordered_map<std::string, Supply> supplies_;
};

}  // namespace retrotex
