#include "convert/measured_facts.hpp"

#include <stdexcept>

#include "convert/sheets.hpp"
#include "games/game_rules.hpp"
#include "imaging/colour_key.hpp"

namespace retrotex {

Draft& MeasuredFacts::input_draft() {
  if (!input_draft_) input_draft_.emplace(sources_.input, sources_.executor, options_.layer, options_.level);
  return *input_draft_;
}

Resemblance MeasuredFacts::resemblance() {
  if (resemblance_) return *resemblance_;
  const Executor& executor = sources_.executor;
  return resemblance_.emplace(resemblance_of(sources_.input.decode(0, 0, executor).view(),
                                             sources_.original->decode(0, 0, executor).view(), executor));
}

bool MeasuredFacts::holds(Fact fact) {
  switch (fact) {
    case Fact::input_file_is_sound:
      return !sources_.input.data().file.empty();
    case Fact::input_file_suits_game:
      return options_.game && suits_game(sources_.input.info(), sources_.input.data().file, *options_.game);
    case Fact::input_has_alpha:
      return sources_.input.data().encoding.has_alpha();
    case Fact::input_is_opaque:
      return input_draft().opaque();
    case Fact::input_alpha_is_binary:
      return input_draft().traits().binary_alpha;
    case Fact::input_is_grey:
      return input_draft().traits().grey;
    case Fact::input_lacks_blue:
      return !input_draft().has_texel([](Rgba texel) { return texel.blue != 0; });
    case Fact::input_is_indexed:
      return indexed_form_of(sources_.input).has_value();
    case Fact::input_has_key:
      return options_.key && input_draft().has_texel([key = *options_.key](Rgba texel) { return is_key(texel, key); });
    case Fact::input_resembles_original:
      return resemblance() == Resemblance::upright;
    case Fact::input_resembles_original_turned_over:
      return resemblance() == Resemblance::turned_over;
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
