#include "convert/row_choice.hpp"

namespace retrotex {
namespace {

Decided<RowOrder> row_order(const Request& request, Layout layout) {
  if (request.output.row_order) return {*request.output.row_order, Reason::kind};
  if (layout == Layout::cube) return {RowOrder::bottom_first, Reason::kind};
  if (request.game != nullptr) return {request.game->dds_row_order, Reason::game};
  if (request.is_precedent(request.original)) return {request.original->row_order, Reason::original};
  // Its order was only assumed, so turning it over could as well break it as mend it.
  if (request.is_precedent(&request.input)) return {request.input.row_order, Reason::input};
  if (request.context.dds_row_order) return {*request.context.dds_row_order, Reason::destination};
  return {RowOrder::top_first, Reason::kind};
}

}  // namespace

void choose_rows(const Request& request, OutputSpec& spec) {
  const auto [order, reason] = row_order(request, spec.layout);
  spec.row_order = order;
  spec.reasons.row_order = reason;
}

}  // namespace retrotex
