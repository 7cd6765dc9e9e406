#pragma once

#include <optional>
#include <string>

#include "retrotex/texture.hpp"

// Mending one file in memory. Each finding's row in the catalogue says what is tried.

namespace retrotex {

/// Where a texture stands.
struct MendContext {
  std::string extension;  ///< Its file's, in lower case.
  std::optional<Game> game;
  Role role = Role::surface;
  Quality quality = Quality::normal;  ///< For mips that are missing.
};

struct MendedTexture {
  Texture texture;
  std::string extension;  ///< The one that its file must now have.
  Findings mended;
};

/// Whether the finding's row has a mend that changes the texture's own file.
bool calls_for_new_texture(const Finding& finding, bool has_loose_txi);

/// A file with the same texels in every stored level and the same settings, without some of `findings`. Nothing where
/// no such file can be made. A loose TXI is left as it is.
std::optional<MendedTexture> mend_texture(const Texture& texture, const Findings& findings, const MendContext& context,
                                          const Executor& executor);

}  // namespace retrotex
