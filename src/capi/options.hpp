#pragma once

#include <map>
#include <string>

#include "retrotex.h"
#include "retrotex/batch.hpp"
#include "retrotex/context.hpp"

/// The options of the command line that make sense for one texture in memory. The setters throw UsageError and Error.
struct retrotex_options {
  /// `value` is empty for a switch.
  void set(std::string_view name, std::string_view value);
  void set(std::string_view name, const retrotex::Texture& texture);

  retrotex::ReadOptions read_options() const;
  /// `context` is what the texture's name tells, and these options beat it.
  retrotex::ConvertContext applied_to(retrotex::ConvertContext context) const;

  retrotex::BatchOptions named;
  std::optional<retrotex::Role> role;
  std::optional<retrotex::Texture> like;
  std::optional<retrotex::Texture> layers;
  std::shared_ptr<const retrotex::ColourTable> table;
  std::map<std::string, retrotex::Texture, std::less<>> plt_palettes;
  unsigned threads = 1;
};
