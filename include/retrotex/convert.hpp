#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/texture.hpp"

namespace retrotex {

enum class AlphaUse : std::uint8_t { keep, drop, cutout };

/// For ConvertOptions::mips: every level down to 1x1.
inline constexpr std::uint32_t all_levels = std::numeric_limits<std::uint32_t>::max();
/// For ConvertOptions::resize: the nearest size that the target takes.
inline constexpr Size nearest_size{0, 0};

struct PltColours {
  /// For each layer of a PLT, the row of its palette, counted from the top.
  std::array<std::uint8_t, plt_layer_count> rows{};
  /// Use the made-up tints of previews instead, which need no palette.
  bool are_made_up = false;

  bool operator==(const PltColours&) const = default;
};

/// Each field is the command-line option of the same name (`kind` is `--to`); see docs/cli.md.
struct ConvertOptions {
  std::optional<Kind> kind;
  std::optional<PixelFormat> format;
  std::optional<Game> game;
  std::optional<Quality> quality;
  std::optional<std::uint32_t> mips;
  std::optional<Filter> mip_filter;
  std::optional<float> gamma;
  std::optional<Size> resize;
  std::optional<std::uint32_t> max_size;
  bool flip = false;
  Dither dither = Dither::none;
  AlphaUse alpha = AlphaUse::keep;
  std::optional<float> alpha_mean;
  std::optional<std::uint32_t> level;
  std::optional<std::uint32_t> layer;
  std::optional<Sheet> sheet;
  std::optional<PltColours> colours;
  std::optional<Rgba> key;  ///< Its alpha is ignored.

  bool operator==(const ConvertOptions&) const = default;
};

/// One field of ConvertOptions as text, so that every front end spells and checks it alike.
struct OptionSpec {
  std::string_view name;        ///< Without dashes in front: "mip-filter".
  std::string_view value_name;  ///< Empty for a switch.
  std::string_view help;
  std::vector<std::string_view> choices;  ///< Empty where the value is not one of a list.
  bool repeats = false;
};

RETROTEX_API std::span<const OptionSpec> convert_option_specs();

/// Sets an option from its text. A switch ignores `value`. Throws UsageError.
RETROTEX_API void set_option(ConvertOptions& options, std::string_view name, std::string_view value);

/// The game with this name, in any letter case. Throws UsageError.
RETROTEX_API Game parse_game(std::string_view name);

/// Throws UsageError if the options contradict each other, whatever the input.
RETROTEX_API void validate(const ConvertOptions& options);

struct ColourTable;

/// The palette or NCC table of a 3DF or an indexed picture, for ConvertContext::table. Throws Error if it has none.
RETROTEX_API std::shared_ptr<const ColourTable> colour_table_of(const Texture& texture);

/// What a conversion knows beyond its input and its options.
struct ConvertContext {
  /// The original to model the output on.
  std::optional<Texture> like;
  /// A palette or NCC table to use rather than fitting one.
  std::shared_ptr<const ColourTable> table;
  Role role = Role::surface;
  /// The output's extension, without its dot, where the caller has fixed it. "dds" leaves open which DDS.
  std::string extension;
  /// Which way up to write a standard DDS, where its destination decides that: a HAK's are bottom row first.
  std::optional<RowOrder> dds_row_order;
  /// The input has a namesake that a game's usual kind would replace or hide, such as the DDS beside a TGA. It then
  /// keeps its kind, and changes only where the game would misread it or an option asks for a change.
  bool keeps_kind = false;
  /// NAME.layers.png, where the input is the shade picture of a PLT.
  std::optional<Texture> layers;
  /// For ConvertOptions::colours: gives the game's palette of a name such as "pal_skin01", if there is one.
  std::function<std::optional<Texture>(std::string_view name)> find_palette;
  /// The input is an inventory icon or a cursor, which NWN finds only as a TGA. Other interface art may stay a DDS.
  bool is_icon_or_cursor = false;
};

/// The cheapest step that gave the result.
enum class Method : std::uint8_t {
  copied,     ///< The file is the input's, or the original's. A standard DDS may have gained the mark of its row order.
  rewrapped,  ///< Stored texels were kept, perhaps flipped or with levels dropped or added.
  patched,    ///< Only the blocks or texels that had to change were encoded.
  encoded,    ///< Every texel was decoded and stored again.
};

RETROTEX_API std::string_view name_of(Method method);

struct Converted {
  Bytes file;
  /// Describes `file`. Its `loose_txi` is the TXI to save beside it, and its `findings` tell what the conversion did.
  TextureInfo info;
  Method method = Method::encoded;
  /// Why an output for a game was left uncompressed, such as "interface art". Otherwise empty. It is always valid.
  std::string_view uncompressed_because;
  /// Where `file` is the shade picture of a PLT, the PNG to save beside it as NAME.layers.png. Otherwise empty.
  Bytes layers_picture;
};

/// The kind that convert() writes for an input of this kind, given the kind of the original, the output's extension and
/// the input's TXI, which can make a game pass over a DDS. `has_layers` tells whether a layer picture goes with it.
RETROTEX_API Kind target_kind(Kind input, const ConvertOptions& options, std::optional<Kind> like = {},
                              std::string_view extension = {}, const std::optional<Txi>& txi = {},
                              bool has_layers = false);

/// Whether convert() will fill Converted::layers_picture.
RETROTEX_API bool gives_layers_picture(Kind input, bool has_layers, Kind output, const ConvertOptions& options);

/// The same, where the input's role or `keeps_kind` may decide. `original` may be null, and stands for `context.like`.
RETROTEX_API Kind target_kind(const TextureInfo& input, const TextureInfo* original, const ConvertOptions& options,
                              const ConvertContext& context);

/// A note that says so, if the texture has alpha and its TXI makes that a reflection mask rather than transparency.
RETROTEX_API std::optional<Finding> reflection_mask_note(const TextureInfo& info);

/// Converts one texture in memory. Throws UsageError as validate() does, and Error where this input cannot be done.
RETROTEX_API Converted convert(const Texture& input, const ConvertOptions& options, const ConvertContext& context = {},
                               const Executor& executor = Executor::serial());

}  // namespace retrotex
