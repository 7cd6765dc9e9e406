#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/pixel_format.hpp"
#include "retrotex/finding.hpp"

namespace retrotex {

inline constexpr std::array three_df_formats{
    PixelFormat::rgb332,   PixelFormat::yiq,      PixelFormat::a8,       PixelFormat::i8,      PixelFormat::ai44,
    PixelFormat::p8,       PixelFormat::argb8332, PixelFormat::ayiq8422, PixelFormat::rgb565,  PixelFormat::argb1555,
    PixelFormat::argb4444, PixelFormat::ai88,     PixelFormat::ap88,     PixelFormat::argb8888};
inline constexpr std::uint32_t most_three_df_ratio = 8;
inline constexpr std::uint32_t most_glide_side = 2048;

/// The text that starts a 3DF.
struct ThreeDfHeader {
  std::string version = "1.1";
  PixelFormat format = PixelFormat::rgb565;
  std::uint32_t smallest_side = 1;  ///< The longer side of the last level.
  std::uint32_t largest_side = 1;   ///< The longer side of level 0.
  Size aspect{1, 1};

  // Only reading fills these in.
  std::size_t size_bytes = 0;
  std::size_t aspect_offset = 0;
  bool ends_in_cr_lf = false;
  Findings findings;

  /// The form that texus writes, which every reader takes.
  std::string text() const;
};

/// True for "3df v", in any letter case.
bool has_three_df_signature(std::string_view start);

/// Takes every variation that some 3dfx reader or manual allows, and reports which readers do not. `start` is the file
/// up to the limit for a header. Throws Error.
ThreeDfHeader parse_three_df_header(std::string_view start);

}  // namespace retrotex
