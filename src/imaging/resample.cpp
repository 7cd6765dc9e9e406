#include "imaging/resample.hpp"

#include <optional>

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

}  // namespace retrotex
