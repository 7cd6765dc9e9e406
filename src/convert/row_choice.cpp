#include "convert/row_choice.hpp"

#include <fmt/format.h>

#include "convert/draft.hpp"
#include "core/findings/conversion.hpp"

namespace retrotex {
namespace {

bool is_guessed(const TextureInfo& texture) {
  return texture.row_order_source == RowOrderSource::guess;
}

bool is_assumed(const TextureInfo& texture) {
  return is_guessed(texture) || texture.row_order_source == RowOrderSource::game;
}

Decided<RowOrder> row_order(const Request& request, Layout layout) {
  const TextureInfo& input = request.input;
  if (request.output.row_order) return {*request.output.row_order, Reason::kind};
  // Cube faces are stored alike in either order, which then only tells how to show a single face.
  if (layout == Layout::cube) {
    if (request.is_precedent(&input, {.layout = layout})) return {input.row_order, Reason::input};
    return {RowOrder::bottom_first, Reason::kind};
  }
  if (request.game != nullptr) return {request.game->dds_row_order, Reason::game};
  if (request.context.dds_row_order) {
    // Turning it over on a guess could as well break it as mend it.
    if (is_guessed(input)) return {input.row_order, Reason::input};
    return {*request.context.dds_row_order, Reason::destination};
  }
  if (request.is_precedent(request.original)) return {request.original->row_order, Reason::original};
  if (request.is_precedent(&input)) return {input.row_order, Reason::input};
  return {RowOrder::top_first, Reason::kind};
}

/// A mark would pass a guess off as knowledge, and a later run would turn the texture over on the strength of it.
bool hands_on_a_guess(const Request& request, Reason reason) {
  return (reason == Reason::input && is_guessed(request.input)) ||
         (reason == Reason::original && is_guessed(*request.original));
}

bool copy_needs_mark(const Request& request, const TextureInfo* texture, const OutputSpec& spec) {
  if (!request.is_precedent(texture)) return false;
  switch (texture->row_order_source) {
    case RowOrderSource::option:
    case RowOrderSource::mark:
      return true;
    case RowOrderSource::place:
      return request.context.dds_row_order != spec.row_order;
    case RowOrderSource::header:
    case RowOrderSource::game:
    case RowOrderSource::guess:
      break;
  }
  return false;
}

Finding assumption(std::string_view what, RowOrder order) {
  return conversion_finding("dds-rows-assumed",
                            fmt::format("{} does not say which way up it is, and was taken to be {}", what,
                                        order == RowOrder::top_first ? "top row first, as most programs write it"
                                                                     : "bottom row first, as NWN:EE needs it"));
}

void warn_of_assumption(const Request& request, OutputSpec& spec) {
  const TextureInfo& input = request.input;
  if (!is_assumed(input) || (input.layout == Layout::cube && !request.options.layer)) return;
  const bool keeps_rows = spec.reasons.row_order == Reason::input;
  if (keeps_rows && !request.context.dds_row_order) return;
  spec.findings.push_back(
      assumption("this standard DDS", keeps_rows ? *request.context.dds_row_order : input.row_order));
}

}  // namespace

bool destination_turns_input(const Request& request) {
  return !request.output.row_order && row_order(request, request.input.layout).value != request.input.row_order;
}

void match_original_rows(const Request& request, TexelFacts& facts, OutputSpec& spec) {
  const TextureInfo* original = request.original;
  if (original == nullptr || !is_picture(request.input.kind) || original->layout == Layout::cube) return;
  if (!is_assumed(*original) && original->row_order_source != RowOrderSource::place) return;
  constexpr std::string_view what = "the original, a standard DDS,";
  const bool follows_original = row_order(request, Layout::plain).reason == Reason::original;
  if (request.options.flip || !facts.holds(Fact::input_resembles_original_turned_over)) {
    // A picture that lies as its original does goes back as it came, whichever way up that really is.
    if (is_guessed(*original) && !(follows_original && facts.holds(Fact::input_resembles_original))) {
      spec.findings.push_back(assumption(what, original->row_order));
    }
  } else if (is_guessed(*original) && !follows_original) {
    // Whoever exported the picture knew more than the guess does, so it is the original that was misread.
    spec.steps.turns_original = true;
    spec.findings.push_back(assumption(what, opposite_of(original->row_order)));
  } else {
    spec.steps.flips_input = true;
    spec.findings.push_back(
        conversion_finding("picture-turned", "the picture looks like its original upside down, so it was turned back"));
  }
}

void choose_rows(const Request& request, OutputSpec& spec) {
  const auto [order, reason] = row_order(request, spec.layout);
  spec.row_order = order;
  spec.reasons.row_order = reason;
  warn_of_assumption(request, spec);
  if (request.output.row_order) return;
  spec.row_order_source = hands_on_a_guess(request, reason) ? RowOrderSource::guess : RowOrderSource::mark;
  spec.copying.marks_input = copy_needs_mark(request, &request.input, spec);
  spec.copying.marks_original = copy_needs_mark(request, request.original, spec);
}

}  // namespace retrotex
