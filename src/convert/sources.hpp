#pragma once

#include <memory>

#include "convert/output_spec.hpp"

namespace retrotex {

/// The palette and indices of an indexed picture. Nothing for any other texture.
inline std::optional<IndexedSurface> indexed_form_of(const Texture& texture) {
  const TextureData& data = texture.data();
  if (!is_picture(data.info.kind) || data.info.format != PixelFormat::p8) return data.indexed;
  return IndexedSurface{data.encoding, data.surface(0, 0)};
}

/// The texels and the table that a conversion works from, and the threads that it works with.
struct Sources {
  Sources(const Texture& texture, const ConvertContext& context, const Executor& threads)
      : input(texture), original(context.like ? &*context.like : nullptr), table(context.table), executor(threads) {}

  const Texture& input;
  const Texture* original;                   ///< May be null.
  std::shared_ptr<const ColourTable> table;  ///< A palette or NCC table that the output must use, or null.
  const Executor& executor;

  const Texture& operator[](Source source) const { return source == Source::input ? input : *original; }
  const TextureInfo* original_info() const { return original != nullptr ? &original->info() : nullptr; }
};

}  // namespace retrotex
