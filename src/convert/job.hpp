#pragma once

#include <string>

#include "core/surface_layout.hpp"
#include "games/game_profile.hpp"
#include "retrotex/convert.hpp"

namespace retrotex {

/// One conversion's arguments, and what it has to say so far.
struct Job {
  const TextureInfo& input;
  const ConvertOptions& options;
  const ConvertContext& context;
  const Executor& executor;
  Kind kind;  ///< Of the output.
  /// Whether the output must use a palette or NCC table that other outputs share.
  bool shares_table = false;
  Findings findings;

  /// The original, or null.
  const TextureInfo* like() const { return context.like ? &context.like->info() : nullptr; }

  /// The game that will load the output, or null. With a PNG, the game only tells how to read the input.
  const GameProfile* game() const { return options.game && kind != Kind::png ? &profile_of(*options.game) : nullptr; }

  /// Whether the output has the header float, and the mip rules that go with it.
  bool writes_bioware_header() const { return kind == Kind::tpc || kind == Kind::bioware_dds; }

  /// Whether the options ask for mips to be made again rather than kept.
  bool remakes_mips() const { return options.mip_filter || options.gamma || options.alpha == AlphaUse::cutout; }
};

/// Why the options make no sense for an output of this kind, if they do not.
std::optional<std::string> why_inapplicable(const ConvertOptions& options, Kind kind);

/// Whether `game`, if there is one, takes this format in this kind, and the kind holds it.
bool can_write(Kind kind, PixelFormat format, const GameProfile* game);

}  // namespace retrotex
