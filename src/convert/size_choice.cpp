#include "convert/size_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "containers/three_df.hpp"
#include "convert/sheets.hpp"
#include "core/findings/conversion.hpp"

namespace retrotex {
namespace {

constexpr std::uint32_t glide_max_ratio = 8;

std::uint32_t longer_side(Size size) {
  return std::max(size.width, size.height);
}

/// Nearest as a ratio: the step up is taken from the square root of two onwards.
std::uint32_t nearest_power_of_two(std::uint32_t side) {
  const std::uint64_t below = std::bit_floor(side);
  return static_cast<std::uint32_t>(std::uint64_t{side} * side > 2 * below * below ? 2 * below : below);
}

Size halved_to_fit(Size size, std::uint32_t max_side) {
  while (longer_side(size) > max_side) size = level_size(size, 1);
  return size;
}

std::uint32_t max_3df_side(const Request& request) {
  if (request.game != nullptr) return request.game->max_side;
  std::uint32_t side = profile_of(Game::voodoo).max_side;
  for (const TextureInfo* texture : {&request.input, request.original}) {
    if (request.is_precedent(texture)) side = std::max(side, longer_side(texture->size));
  }
  return side;
}

/// A 3DF holds a flipbook as its whole sheet, which has been joined by now.
Size nearest_3df_size(const Request& request, Size size) {
  size = halved_to_fit({nearest_power_of_two(size.width), nearest_power_of_two(size.height)}, max_3df_side(request));
  const std::uint32_t least_side = longer_side(size) / glide_max_ratio;
  return {std::max(size.width, least_side), std::max(size.height, least_side)};
}

Size nearest_size_taken(const Request& request, const Subject& subject, PixelFormat format) {
  if (request.output.size_rule == SizeRule::glide) return nearest_3df_size(request, subject.size);
  const bool for_bioware_game = request.output.size_rule == SizeRule::bioware || request.game != nullptr;
  const bool asked = request.options.resize.has_value();
  const bool any_size_works =
      !is_block_format(format) && (format != PixelFormat::rgb || request.output.size_rule != SizeRule::bioware);
  if (!for_bioware_game || (any_size_works && !asked)) return subject.size;
  const Size size{nearest_power_of_two(subject.size.width), nearest_power_of_two(subject.size.height)};
  const bool needs_squares = subject.layout == Layout::flipbook && request.output.holds_flipbook;
  return needs_squares ? Size{longer_side(size), longer_side(size)} : size;
}

[[noreturn]] void refuse_size(std::string message, Size nearest) {
  Finding finding = conversion_finding("size-not-held", std::move(message));
  finding.remedy = fmt::format("use --resize auto for the nearest size, {}", size_text(nearest));
  throw Error(std::move(finding));
}

void require_3df_size(const Request& request, Size size) {
  const Size nearest = nearest_3df_size(request, size);
  if (!three_df_holds(size) && longer_side(size) <= profile_of(Game::voodoo5).max_side) {
    refuse_size(fmt::format("3DF cannot hold {}: its sides are powers of two, at most 8 to 1", size_text(size)),
                nearest);
  }
  if (longer_side(size) > max_3df_side(request)) {
    refuse_size(fmt::format("{} is past the {} texels that a side of this 3DF may have (--game voodoo5 allows {})",
                            size_text(size), max_3df_side(request), profile_of(Game::voodoo5).max_side),
                nearest);
  }
}

/// A cube's size may be given as that of its strip.
Size layer_size_named(const Subject& subject, Size named) {
  return subject.layout == Layout::cube && is_cube_strip(named) ? Size{named.width, named.width} : named;
}

/// A TPC has no field for its layout, so its shape alone can make it a cube.
bool passes_for_cube(const Request& request, const Subject& subject, Size size) {
  return request.output.size_rule == SizeRule::bioware && request.output.holds_cube &&
         subject.layout == Layout::plain && size.height / size.width == 6 &&
         (request.game != nullptr || !request.was_already({.size = size}));
}

void require_held(const Request& request, const Subject& subject, Size size, PixelFormat format) {
  if (request.output.size_rule == SizeRule::glide) return require_3df_size(request, size);
  const bool as_it_was = request.was_already({.size = size});
  const bool needs_squares = subject.layout == Layout::cube ||
                             (subject.layout == Layout::flipbook && request.output.holds_flipbook && !as_it_was);
  if (needs_squares && size.width != size.height) {
    refuse_size(
        fmt::format("the {} of a {} must be square, not {}", subject.layout == Layout::cube ? "faces" : "frames",
                    name_of(subject.layout), size_text(size)),
        nearest_size_taken(request, subject, format));
  }
  if (passes_for_cube(request, subject, size)) {
    refuse_size(fmt::format("KOTOR would take a TPC of {} for a cube", size_text(size)),
                {nearest_power_of_two(size.width), nearest_power_of_two(size.height)});
  }
}

}  // namespace

Decided<Size> choose_size(const Request& request, const Subject& subject, PixelFormat format, Findings& findings) {
  const ConvertOptions& options = request.options;
  if (is_cube_strip(subject.size) && !options.resize && passes_for_cube(request, subject, subject.size)) {
    throw Error(conversion_finding(
        "unmarked-cube",
        fmt::format("at {} it would be read as a cube, but its TXI does not say so", size_text(subject.size))));
  }
  const bool named = names_size(options);
  const bool automatic = !named && (options.resize || request.game != nullptr);
  const Size taken = named       ? layer_size_named(subject, *options.resize)
                     : automatic ? nearest_size_taken(request, subject, format)
                                 : subject.size;
  const Size size = halved_to_fit(taken, options.max_size.value_or(largest_side_texels));
  require_held(request, subject, size, format);
  if (automatic && taken != subject.size) {
    findings.push_back(
        conversion_finding("resized", fmt::format("resized from {} to {}", size_text(subject.size), size_text(size))));
  }
  const bool newly_odd =
      !sides_are_powers_of_two(size) && is_block_format(format) && !request.was_already({.size = size});
  if (newly_odd && request.output.size_rule == SizeRule::bioware && request.game == nullptr) {
    findings.push_back(conversion_finding(
        "odd-game-size", fmt::format("the games expect sides that are powers of two, not {}", size_text(size))));
  }
  if (size == subject.size) return {size, Reason::input};
  return {size, options.resize || size != taken ? Reason::option : Reason::game};
}

}  // namespace retrotex
