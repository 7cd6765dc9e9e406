#pragma once

#include <vector>

#include "codecs/stored_picture.hpp"
#include "imaging/channels.hpp"
#include "imaging/resample.hpp"

namespace retrotex {

/// One level of one layer on its way from the input to the output.
struct DraftSurface {
  enum class State : std::uint8_t {
    stored,  ///< `stored` is right. `pixels` is empty, or what it decodes to.
    edited,  ///< `pixels` is right. `stored` is empty, or still right in part.
    mip,     ///< `pixels` was made from a larger level.
  };

  Bytes stored;  ///< In the draft's encoding and row order.
  Image pixels;  ///< Upright.
  State state = State::stored;

  static DraftSurface of(Image image, State state = State::edited) { return {{}, std::move(image), state}; }
};

/// A texture being changed. Surfaces stay as the input stored them for as long as they can, and are decoded on demand.
class Draft {
 public:
  using Chain = std::vector<DraftSurface>;

  /// Takes one layer or one level where they are named. Throws Error if there is no such surface.
  Draft(const Texture& texture, const Executor& executor, std::optional<std::uint32_t> layer = {},
        std::optional<std::uint32_t> level = {});

  Size size;  ///< Level 0 of one layer.
  Layout layout = Layout::plain;
  Size grid{1, 1};
  std::vector<Chain> layers;
  Encoding encoding;
  RowOrder row_order;

  std::uint32_t levels() const { return static_cast<std::uint32_t>(layers.front().size()); }
  StoredPicture picture(std::uint32_t layer, std::uint32_t level) const;
  /// Decodes the whole picture, and keeps it.
  const Image& pixels(std::uint32_t layer, std::uint32_t level);
  /// Of level 0.
  const PixelTraits& traits();
  bool has_alpha() const { return has_alpha_; }
  bool opaque();
  bool resampled() const { return resampled_; }

  void flip();
  void drop_alpha();
  void use_brightness_as_alpha();
  /// Takes the alpha of a picture of the draft's size, which has one surface.
  void take_alpha(ImageView from);
  void drop_top_levels(std::uint32_t count);
  /// Leaves one level.
  void resize(Size new_size, const ResampleOptions& options);
  /// Drops the smallest levels, or makes more from the last one.
  void set_levels(std::uint32_t count, const ResampleOptions& options);
  /// Normals are then filtered as BC5 holds them: two channels, from which a shader derives the third.
  void derive_z_when_filtering() { derives_z_ = true; }

 private:
  template <class Edit>
  void edit_all(const Edit& edit);
  StoredPicture to_filter(std::uint32_t layer, std::uint32_t level) const;

  const Executor* executor_;
  bool has_alpha_;
  bool resampled_ = false;
  bool derives_z_ = false;
  std::optional<PixelTraits> traits_;
};

}  // namespace retrotex
