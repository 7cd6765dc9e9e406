#pragma once

#include <cstdint>
#include <string_view>

#include "retrotex/export.hpp"

namespace retrotex {

/// A container: how a file is laid out. JPEG, WebP, BMP and PPM are only read.
enum class Kind : std::uint8_t { png, tga, three_df, dds, bioware_dds, tpc, jpeg, webp, bmp, ppm, plt };

/// How texels are stored.
enum class PixelFormat : std::uint8_t {
  // 3dfx
  rgb332,
  yiq,
  a8,
  i8,
  ai44,
  p8,
  argb8332,
  ayiq8422,
  rgb565,
  argb1555,
  argb4444,
  ai88,
  ap88,
  argb8888,
  // Blocks of 4x4 texels
  dxt1,
  dxt3,
  dxt5,
  bc4,
  bc5,
  // A byte for each channel, in the container's own order
  rgba,
  rgb,
  grey,
  grey_alpha,
  // Any other channel masks of a standard DDS
  masked,
  // Blocks of a standard DDS that are only read. DXT2 and DXT4 are DXT3 and DXT5 with colour multiplied by alpha.
  dxt2,
  dxt4,
  bc7,
  // A PLT's shade and layer. It decodes to a made-up tint for each layer.
  shade_layer,
};

/// A PLT's layers are skin, hair, metal1, metal2, cloth1, cloth2, leather1, leather2, tattoo1 and tattoo2.
inline constexpr std::uint8_t plt_layer_count = 10;

enum class RowOrder : std::uint8_t { top_first, bottom_first };

/// What told which way up a texture is. The header of a standard DDS does not, so there the first that applies decides.
enum class RowOrderSource : std::uint8_t {
  header,  ///< The file's header or its kind.
  option,  ///< `--dds-rows`.
  mark,    ///< The mark that retrotex puts in each standard DDS that it makes.
  place,   ///< The archive, install, user folder or project that holds the file.
  game,    ///< `--game` alone.
  guess,
};

/// What a texture is for, which decides what a BioWare game gets. docs/roles.md describes each.
enum class Role : std::uint8_t { surface, normal, scalar, lightmap, interface_art, portrait, palette };

/// What the layers of a texture are: one picture, six cube faces (+X, -X, +Y, -Y, +Z, -Z) or the frames of an
/// animation.
enum class Layout : std::uint8_t { plain, cube, flipbook };

enum class Game : std::uint8_t { kotor, kotor2, nwn, nwnee, voodoo, voodoo5 };

enum class Quality : std::uint8_t { fast, normal, best };

enum class Dither : std::uint8_t { none, ordered, diffusion };

enum class Filter : std::uint8_t { box, lanczos };

/// How one picture holds cube faces or frames.
enum class Sheet : std::uint8_t { game, tga2tpc };

/// The names that the command line and the JSON use.
RETROTEX_API std::string_view name_of(Kind kind);
RETROTEX_API std::string_view name_of(PixelFormat format);
RETROTEX_API std::string_view name_of(RowOrder order);
RETROTEX_API std::string_view name_of(RowOrderSource source);
RETROTEX_API std::string_view name_of(Role role);
RETROTEX_API std::string_view name_of(Layout layout);
RETROTEX_API std::string_view name_of(Game game);
RETROTEX_API std::string_view name_of(Quality quality);
RETROTEX_API std::string_view name_of(Dither dither);
RETROTEX_API std::string_view name_of(Filter filter);
RETROTEX_API std::string_view name_of(Sheet sheet);

/// The file extension, without its dot.
RETROTEX_API std::string_view extension_of(Kind kind);

/// Whether this is a paint program's kind of file, such as PNG or TGA, rather than a game texture.
RETROTEX_API bool is_picture(Kind kind);

}  // namespace retrotex
