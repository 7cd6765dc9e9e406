#include "imaging/resample.hpp"

#include <algorithm>
#include <optional>

#include "codecs/stored_picture.hpp"
#include "core/bands.hpp"
#include "core/surface_layout.hpp"
#include "imaging/channels.hpp"
#include "imaging/cutout.hpp"
#include "imaging/filter.hpp"

namespace retrotex {
namespace {

// Takes a picture through a series of sizes. Each is filtered from the one before as it was before its coverage or its
// normals were restored, so that those corrections do not pile up.
class Resampler {
 public:
  Resampler(ImageView top, const ResampleOptions& options, const Executor& executor)
      : options_(options), executor_(executor), top_(top) {
    const bool cutout = options.content == Content::cutout;
    if (cutout || (options.content == Content::colour && options.gamma != 1)) gamma_.emplace(options.gamma);
    if (cutout) solid_share_ = solid_share(top);
  }

  Image next(Size size) {
    advance(plain_, size, Weighting::equal);
    Image result = plain_;
    if (options_.content == Content::normals) normalise(result.edit(), executor_);
    if (options_.content == Content::cutout) {
      advance(solid_, size, solid_.bytes().empty() ? Weighting::unless_hole : Weighting::by_alpha);
      take_solid_colours(solid_.view(), result.edit(), executor_);
      restore_solid_share(result.edit(), solid_share_);
    }
    return result;
  }

 private:
  void advance(Image& chain, Size size, Weighting weighting) const {
    const bool in_light = gamma_ && (options_.gamma != 1 || weighting != Weighting::equal);
    const FilterPass pass{options_.filter, options_.horizontal_edge, options_.vertical_edge,
                          in_light ? &*gamma_ : nullptr, weighting};
    chain = filter_picture(chain.bytes().empty() ? top_ : chain.view(), size, pass, executor_);
  }

  const ResampleOptions& options_;
  const Executor& executor_;
  ImageView top_;
  std::optional<GammaCurve> gamma_;
  double solid_share_ = 1;
  Image plain_;  // Every channel filtered on its own.
  Image solid_;  // For a cutout: the colour of what is not a hole, and how much of that there is.
};

bool halves_by_bands(Size size, const ResampleOptions& options) {
  return options.filter == Filter::box && options.content == Content::colour && options.gamma == 1 &&
         size.width % 2 == 0 && size.height % 2 == 0;
}

Image halved_by_bands(const StoredPicture& top, const ResampleOptions& options, const Executor& executor) {
  Image half(level_size(top.size, 1));
  const MutableImageView texels = half.edit();
  for_each_band(executor, texels.size, cached_band_texels / 4, [&](std::uint32_t first_row, std::uint32_t rows) {
    const Image band =
        resize(top.decode_rows(2 * first_row, 2 * rows).view(), {texels.size.width, rows}, options, Executor::serial());
    std::copy_n(band.view().first_row, band.size().area(), texels.row(first_row));
  });
  return half;
}

}  // namespace

Image resize(ImageView source, Size size, const ResampleOptions& options, const Executor& executor) {
  return size == source.size ? Image::copy_of(source) : Resampler(source, options, executor).next(size);
}

std::vector<Image> make_mips(ImageView top, std::uint32_t levels, const ResampleOptions& options,
                             const Executor& executor) {
  Resampler resampler(top, options, executor);
  std::vector<Image> mips;
  for (std::uint32_t level = 1; level < levels; ++level) mips.push_back(resampler.next(level_size(top.size, level)));
  return mips;
}

std::vector<Image> make_mips(const StoredPicture& top, std::uint32_t levels, const ResampleOptions& options,
                             const Executor& executor) {
  if (levels < 2 || !halves_by_bands(top.size, options)) {
    return make_mips(top.decode(executor).view(), levels, options, executor);
  }
  const Image half = halved_by_bands(top, options, executor);
  std::vector<Image> mips = make_mips(half.view(), levels - 1, options, executor);
  mips.insert(mips.begin(), half);
  return mips;
}

}  // namespace retrotex
