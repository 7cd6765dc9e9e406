#pragma once

#include <algorithm>
#include <vector>

#include "codecs/stored_picture.hpp"
#include "core/texture_data.hpp"
#include "imaging/channels.hpp"
#include "imaging/resample.hpp"

namespace retrotex {

constexpr RowOrder opposite_of(RowOrder order) {
  return order == RowOrder::top_first ? RowOrder::bottom_first : RowOrder::top_first;
}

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
  /// Whether any texel of level 0 passes the test.
  template <class Test>
  bool has_texel(const Test& test) {
    for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
      const ImageView texels = pixels(layer, 0).view();
      if (std::any_of(texels.first_row, texels.first_row + size.area(), test)) return true;
    }
    return false;
  }

  /// Stores the one surface as these indices, in `p8` or, with its own alpha, in `ap88`.
  void use_indices(const IndexedSurface& indexed, PixelFormat format);
  void flip();
  /// Adds opaque black rows below, and leaves one level.
  void pad(Size canvas);
  template <class Edit>
  void edit_all(const Edit& edit) {
    for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
      for (std::uint32_t level = 0; level < levels(); ++level) {
        pixels(layer, level);
        DraftSurface& surface = layers[layer][level];
        edit(surface.pixels.edit());
        surface.state = std::max(surface.state, DraftSurface::State::edited);
      }
    }
    traits_.reset();
  }
  void key_to_holes(Rgba key);
  void holes_to_key(Rgba key);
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
  StoredPicture to_filter(std::uint32_t layer, std::uint32_t level) const;

  const Executor* executor_;
  bool has_alpha_;
  bool resampled_ = false;
  bool derives_z_ = false;
  std::optional<PixelTraits> traits_;
};

}  // namespace retrotex
