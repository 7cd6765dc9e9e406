#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/texture.hpp"

// Checking and comparing in memory. retrotex/inspect_inputs.hpp does the same for files, folders and archives.

namespace retrotex {

/// Reads only the header and the TXI, where Texture::read() would also decode a PNG. Throws Error.
RETROTEX_API TextureInfo describe(const Bytes& file, const ReadOptions& options = {});

/// What its reader found, and what is wrong with its pixels and its TXI. With a game, also what would go wrong in that
/// game; `name` is then the one that the game would know it by, without folder or extension.
RETROTEX_API Findings check_texture(const Texture& texture, std::optional<Game> game = {}, std::string_view name = {},
                                    const Executor& executor = Executor::serial());

/// Unknown words and bad values in a TXI that has no texture. check_texture() includes these.
RETROTEX_API Findings check_txi(const Txi& txi);

/// A texture, or a TXI without one, among others.
struct SetMember {
  std::string name;       ///< Without folder or extension.
  std::string file_name;  ///< A game goes by its extension, which is "txi" for a TXI.
  std::string place;      ///< The folder or archive. Names clash only within one.
  std::optional<Txi> txi;
};

struct SetContext {
  std::optional<Game> game;
  /// Further textures that the game would find, without extension, in any letter case.
  std::vector<std::string> other_names;
  /// True when the names include a whole install's, so that a name that is not among them is missing in the game.
  bool complete = false;
};

/// Name clashes, TXIs without a texture, and TXIs that name a missing texture: a list for each member, in order.
RETROTEX_API std::vector<Findings> check_set(std::span<const SetMember> members, const SetContext& context = {});

/// One thing that is not the same in two textures.
struct Difference {
  /// "kind", "format", "size", "layout", "levels", "alpha_mean" or "txi". Of a TXI, only the lines that differ are
  /// given.
  std::string_view field;
  std::string first;
  std::string second;
};

/// How far apart level 0 is, over all layers.
struct PixelDistance {
  std::optional<double> psnr_rgb;  ///< In dB; empty where those channels are equal.
  std::optional<double> psnr_alpha;
  std::uint8_t max_error = 0;
};

struct Comparison {
  /// The same texels in every level that both have, and the same settings. Kind and format may differ, and so may what
  /// a picture cannot hold: mips, layers and the alpha mean.
  bool identical = false;
  std::optional<PixelDistance> distance;  ///< Empty where the sizes differ.
  std::optional<std::uint32_t> first_differing_level;
  /// Where a cube or a flipbook met a single picture: the way of laying it out that came closer.
  std::optional<Sheet> sheet;
  std::vector<Difference> differences;
};

/// Compares upright texels, but cube faces by their stored rows.
RETROTEX_API Comparison compare_textures(const Texture& first, const Texture& second,
                                         const Executor& executor = Executor::serial());

/// Level 0 as an opaque picture: black where the two agree, and brighter the more they differ. Layers make a sheet.
/// Empty where the sizes differ.
RETROTEX_API std::optional<Image> difference_picture(const Texture& first, const Texture& second,
                                                     const Executor& executor = Executor::serial());

}  // namespace retrotex
