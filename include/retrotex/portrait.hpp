#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/batch.hpp"

// The five files of a Neverwinter Nights portrait; see docs/new-art.md.

namespace retrotex {

/// What is left of the game's 16 bytes beside "po_" and "_h".
inline constexpr std::size_t longest_portrait_name = 11;
inline constexpr std::uint32_t largest_portrait_scale = 16;

/// A part of a picture, counted from its top left corner.
struct Crop {
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  Size size;
};

struct PortraitOptions {
  /// Letters, digits and underscores. The files are po_NAME_h.tga and so on, in lower case.
  std::string name;
  /// The whole picture if there is none. Either is narrowed to 16:25 about its centre.
  std::optional<Crop> crop;
  /// Multiplies the sides of the canvases. Only NWN:EE takes more than 1.
  std::uint32_t scale = 1;
};

struct PortraitFile {
  std::string file_name;
  Bytes file;  ///< A 24-bit TGA.
};

/// The largest part of 16:25 about the centre of a picture of this size.
RETROTEX_API Crop default_portrait_crop(Size picture);

/// The name that a picture's path suggests: "ann_lee" for "art/Ann Lee.jpg" or for "po_ann_lee_h.png".
RETROTEX_API std::string portrait_name_from(std::string_view path);

/// Throws UsageError for a name or a scale that the game does not take.
RETROTEX_API void validate(const PortraitOptions& options);

/// The files that end in h, l, m, s and t. What is see-through in the picture becomes black. Throws UsageError as
/// validate() does, and Error if the crop lies outside the picture.
RETROTEX_API std::vector<PortraitFile> make_portraits(const Texture& picture, const PortraitOptions& options,
                                                      const Executor& executor = Executor::serial());

/// Writes the files to the folder or archive `options.output`, as convert_batch() would. Throws as that does.
RETROTEX_API BatchSummary save_portraits(std::span<const PortraitFile> files, const BatchOptions& options,
                                         const Executor& executor = Executor::serial(),
                                         const BatchObserver& observer = {});

}  // namespace retrotex
