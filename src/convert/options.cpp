#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "containers/container.hpp"
#include "core/limits.hpp"
#include "core/names.hpp"
#include "core/pixel_format.hpp"
#include "core/text.hpp"
#include "retrotex/convert.hpp"
#include "retrotex/plt.hpp"

namespace retrotex {
namespace {

constexpr std::array<std::string_view, 3> alpha_names{"keep", "drop", "cutout"};
constexpr std::array<std::string_view, 4> method_names{"copied", "rewrapped", "patched", "encoded"};

/// The text given for an option.
struct Value {
  const OptionSpec& spec;
  std::string text;

  [[noreturn]] void refuse(std::string_view expected) const {
    throw UsageError(fmt::format("--{} takes {}, not \"{}\"", spec.name, expected, text));
  }

  /// The choices are listed in the order of their enumeration.
  template <class Enumeration>
  Enumeration choice() const {
    const auto found = std::find(spec.choices.begin(), spec.choices.end(), text);
    if (found == spec.choices.end()) refuse(fmt::format("one of {}", fmt::join(spec.choices, ", ")));
    return static_cast<Enumeration>(found - spec.choices.begin());
  }

  float decimal(float least, float most, std::string_view expected) const {
    const std::optional<double> parsed = parse_decimal(text);
    if (!parsed || *parsed > most || *parsed < 0 || static_cast<float>(*parsed) < least) refuse(expected);
    return static_cast<float>(*parsed);
  }

  std::uint32_t number(std::string_view digits, std::uint32_t least, std::uint32_t most,
                       std::string_view expected) const {
    std::uint32_t parsed = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), parsed);
    const bool in_range = parsed >= least && parsed <= most;
    if (error != std::errc() || end != digits.data() + digits.size() || !in_range) refuse(expected);
    return parsed;
  }

  std::uint32_t index() const { return number(text, 0U, all_levels, "a number, counting from 0"); }

  std::uint32_t levels() const {
    if (text == "all") return all_levels;
    return text == "none" ? 1 : number(text, 1U, all_levels, "all, none or a count of levels from 1");
  }

  Rgba colour() const {
    const std::string_view digits = std::string_view(text).substr(text.starts_with('#')    ? 1
                                                                  : text.starts_with("0x") ? 2
                                                                                           : 0);
    std::uint32_t value = 0;
    const char* const end = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr;
    if (digits.size() != 6 || end != digits.data() + digits.size()) refuse("six hexadecimal digits, such as ff00ff");
    return {static_cast<std::uint8_t>(value >> 16), static_cast<std::uint8_t>(value >> 8),
            static_cast<std::uint8_t>(value), 255};
  }

  Size size() const {
    if (text == "auto") return nearest_size;
    const std::string expected = fmt::format("auto or WxH with sides from 1 to {}", largest_side_texels);
    const std::size_t cross = text.find('x');
    if (cross == std::string::npos) refuse(expected);
    return {number(text.substr(0, cross), 1U, largest_side_texels, expected),
            number(text.substr(cross + 1), 1U, largest_side_texels, expected)};
  }

  PltColours colours() const {
    if (text == "preview") return {.are_made_up = true};
    std::array<std::string_view, plt_layer_count> names;
    std::ranges::transform(plt_layers, names.begin(), &PltLayer::name);
    const std::string expected =
        fmt::format("preview, or LAYER=N,... with N from 0 to 255 and LAYER one of {}", fmt::join(names, ", "));
    PltColours colours{};
    for (std::size_t start = 0, end = 0; start == 0 || start < text.size(); start = end + 1) {
      end = std::min(text.find(',', start), text.size());
      const std::string_view item = std::string_view(text).substr(start, end - start);
      const std::size_t equals = item.find('=');
      if (equals == std::string_view::npos) refuse(expected);
      const std::string_view name = trimmed(item.substr(0, equals));
      std::size_t layer = std::ranges::find(names, name) - names.begin();
      if (layer == names.size()) layer = number(name, 0U, plt_layer_count - 1U, expected);
      colours.rows.at(layer) = static_cast<std::uint8_t>(number(trimmed(item.substr(equals + 1)), 0U, 255U, expected));
    }
    return colours;
  }
};

struct Option {
  OptionSpec spec;
  void (*set)(ConvertOptions&, const Value&);
};

std::vector<std::string_view> listed(std::span<const std::string_view> names) {
  return {names.begin(), names.end()};
}

std::vector<Kind> written_kinds() {
  std::vector<Kind> kinds;
  for (const Container* container : all_containers()) {
    if (container->is_written()) kinds.push_back(container->kind);
  }
  return kinds;
}

std::vector<std::string_view> written_kind_names() {
  std::vector<std::string_view> names;
  for (const Kind kind : written_kinds()) names.push_back(name_of(kind));
  return names;
}

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names;
  for (const FormatInfo& format : pixel_formats()) {
    if (has_encoder(format.format)) names.push_back(format.name);
  }
  return names;
}

const std::vector<Option>& option_table() {
  using Options = ConvertOptions;
  static const std::vector<Option> table{
      {{"to", "KIND", "The kind of file to write", written_kind_names()},
       [](Options& options, const Value& value) { options.kind = written_kinds().at(value.choice<std::size_t>()); }},
      {{"format", "NAME", "How the file stores its pixels", format_names()},
       [](Options& options, const Value& value) { options.format = value.choice<PixelFormat>(); }},
      {{"game", "GAME", "Make each texture what this game needs, going by what the texture is for", listed(game_names)},
       [](Options& options, const Value& value) { options.game = value.choice<Game>(); }},
      {{"quality", "Q", "How much time to spend on compressing well (default: normal)", listed(quality_names)},
       [](Options& options, const Value& value) { options.quality = value.choice<Quality>(); }},
      {{"mips", "M",
        "How many mips to keep or make: all, none, or a count that includes the picture itself. Mips are the smaller "
        "copies that a game shows at a distance. By default a texture keeps its own, and a picture gets all"},
       [](Options& options, const Value& value) { options.mips = value.levels(); }},
      {{"mip-filter", "F", "How to make mips and to resize. The default is box, and lanczos is sharper",
        listed(filter_names)},
       [](Options& options, const Value& value) { options.mip_filter = value.choice<Filter>(); }},
      {{"gamma", "G",
        "Undo this gamma, such as 2.2, while making mips and resizing, so that fine detail keeps its brightness "
        "(default: 1)"},
       [](Options& options, const Value& value) {
         options.gamma = value.decimal(0.2F, 5.F, "a number from 0.2 to 5, such as 2.2");
       }},
      {{"resize", "S", "Resize to WxH, such as 512x256, or with auto to the nearest size that the output can have"},
       [](Options& options, const Value& value) { options.resize = value.size(); }},
      {{"max-size", "N",
        "Halve each texture until no side is longer than N. One that has mips just loses its largest, and is not "
        "compressed again"},
       [](Options& options, const Value& value) {
         options.max_size = value.number(value.text, 1U, all_levels, "a number of texels from 1");
       }},
      {{"flip", "", "Turn upside down, without compressing again"},
       [](Options& options, const Value&) { options.flip = true; }},
      {{"dither", "D", "Trade bands of colour for fine grain, in formats with few colours (default: none)",
        listed(dither_names)},
       [](Options& options, const Value& value) { options.dither = value.choice<Dither>(); }},
      {{"alpha", "A", "Keep the alpha channel (the default), drop it, or treat it as holes", listed(alpha_names)},
       [](Options& options, const Value& value) { options.alpha = value.choice<AlphaUse>(); }},
      {{"key", "RRGGBB", "Treat this colour as holes, and keep it out of mips, resizing and palettes"},
       [](Options& options, const Value& value) { options.key = value.colour(); }},
      {{"alpha-mean", "X",
        "Set the header float of a TPC or BioWare DDS. By default it is kept, or is the picture's average alpha, from "
        "0 to 1"},
       [](Options& options, const Value& value) {
         options.alpha_mean = value.decimal(0.F, 1e6F, "a number from 0, such as 0.5");
       }},
      {{"level", "N", "Export only this mip level, counting from 0"},
       [](Options& options, const Value& value) { options.level = value.index(); }},
      {{"layer", "N", "Export only this cube face or frame, counting from 0"},
       [](Options& options, const Value& value) { options.layer = value.index(); }},
      {{"sheet", "S",
        "Whose layout a picture of cube faces or frames has. The default is the game's, or for a cube the one in which "
        "its edges match",
        listed(sheet_names)},
       [](Options& options, const Value& value) { options.sheet = value.choice<Sheet>(); }},
      {{"colours", "LAYER=N,...",
        "Export a PLT tinted with these colour numbers, such as skin=2,hair=14. Other layers get colour 0. This needs "
        "the game's folder in --against, unless the value is preview"},
       [](Options& options, const Value& value) { options.colours = value.colours(); }},
  };
  return table;
}

}  // namespace

std::span<const OptionSpec> convert_option_specs() {
  static const std::vector<OptionSpec> specs = [] {
    std::vector<OptionSpec> all;
    for (const Option& option : option_table()) all.push_back(option.spec);
    return all;
  }();
  return specs;
}

void set_option(ConvertOptions& options, std::string_view name, std::string_view value) {
  for (const Option& option : option_table()) {
    if (option.spec.name == name) return option.set(options, {option.spec, ascii_lower(trimmed(value))});
  }
  throw UsageError(fmt::format("there is no option --{}", name));
}

Game parse_game(std::string_view name) {
  ConvertOptions options;
  set_option(options, "game", name);
  return *options.game;
}

std::string_view name_of(Method method) {
  return method_names.at(static_cast<std::size_t>(method));
}

}  // namespace retrotex
