#include "convert/measured_facts.hpp"

#include <stdexcept>

#include "convert/sheets.hpp"

namespace retrotex {

Draft& MeasuredFacts::input_draft() {
  if (!input_draft_) input_draft_.emplace(sources_.input, sources_.executor, options_.layer, options_.level);
  return *input_draft_;
}

bool MeasuredFacts::holds(Fact fact) {
  switch (fact) {
    case Fact::input_file_is_sound:
      return !sources_.input.data().file.empty();
    case Fact::input_has_alpha:
      return sources_.input.data().encoding.has_alpha();
    case Fact::input_is_opaque:
      return input_draft().opaque();
    case Fact::input_alpha_is_binary:
      return input_draft().traits().binary_alpha;
    case Fact::input_is_grey:
      return input_draft().traits().grey;
    case Fact::original_has_alpha:
      return sources_.original->data().encoding.has_alpha();
    case Fact::original_is_opaque:
      return Draft(*sources_.original, sources_.executor, {}, 0).opaque();
    case Fact::original_alpha_is_binary:
      return analyse(as_sheet(*sources_.original, sources_.input.info().size, Sheet::game, sources_.executor).view(),
                     sources_.executor)
          .binary_alpha;
  }
  throw std::invalid_argument("no such fact");
}

std::optional<Sheet> MeasuredFacts::sheet_by_seams(Source source) {
  if (source == Source::input) {
    const ImageView strip = input_draft().pixels(0, 0).view();
    return cube_style_from_seams(options_.flip ? strip.flipped() : strip);
  }
  const Size strip_size = tiled(sources_.original->info().size, cube_grid);
  return cube_style_from_seams(as_sheet(*sources_.original, strip_size, Sheet::game, sources_.executor).view());
}

}  // namespace retrotex
