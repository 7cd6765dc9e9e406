#pragma once

#include <mutex>

#include "codecs/colour_table.hpp"
#include "retrotex/convert.hpp"

namespace retrotex {

/// Fits the one palette or NCC table that several inputs will share, for ConvertContext::table.
class SharedTableFitter {
 public:
  /// Gathers the colours that convert() would encode. Any thread may call it. Throws Error as convert() does, and if
  /// the output has no table or needs the other sort than earlier inputs.
  void add(const Texture& input, const ConvertOptions& options, const ConvertContext& context,
           const Executor& executor);

  /// Null if nothing was added.
  std::shared_ptr<const ColourTable> fit(Quality quality) const;

 private:
  std::mutex mutex_;
  ColourSample sample_;
  std::optional<Storage> storage_;
  std::optional<Rgba> key_;  // If some output must hold it exactly.
};

}  // namespace retrotex
