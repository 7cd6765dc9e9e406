#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/bytes.hpp"
#include "retrotex/finding.hpp"

// The textures that a model, material, tileset, table or TXI names. See docs/formats/references.md.

namespace retrotex {

struct Input;

enum class TextureUse : std::uint8_t {
  drawn,    ///< By a drawn mesh, an emitter, a flare, or MTR slot 0 or 5. A mesh's name may also lead to an MTR.
  undrawn,  ///< The colour of a mesh that is not drawn.
  lightmap,
  normal_map,  ///< MTR slot 1, or a mesh's texture1.
  scalar_map,  ///< Slots 2 to 4.
  custom_map,  ///< Slots 6 to 10.
  bump_map,    ///< By a TXI.
  environment_map,
  material,       ///< The name of an MTR, not of a texture.
  icon,           ///< By an icon column.
  interface_art,  ///< Minimap tiles, load screens and their previews.
  portrait,
  other,
};

/// In kebab-case: "normal-map".
RETROTEX_API std::string_view name_of(TextureUse use);

struct Reference {
  std::string name;  ///< In lower case, without an extension. Built names, such as po_X_h, come one by one.
  TextureUse use = TextureUse::other;
  bool required = false;  ///< The game would miss it. Not so for undrawn meshes, or built names that may be absent.

  bool operator==(const Reference&) const = default;
};

struct References {
  std::vector<Reference> names;  ///< A name comes once for each of its uses.
  Findings findings;
};

/// The extension of `file_name`, which may be a path, tells the format. This never throws Error: damage is a finding,
/// and the names read so far are kept.
RETROTEX_API References read_references(const Bytes& file, std::string_view file_name);

/// The same for an entry of a listing. A texture gives the names in its own TXI, and other kinds of file give none.
RETROTEX_API References references_of(const Input& input);

}  // namespace retrotex
