#include "core/names.hpp"

#include "retrotex/format.hpp"

namespace retrotex {

std::string_view name_of(RowOrder order) {
  return row_order_names.at(static_cast<std::size_t>(order));
}

std::string_view name_of(RowOrderSource source) {
  return row_order_source_names.at(static_cast<std::size_t>(source));
}

std::string_view name_of(Role role) {
  return role_names.at(static_cast<std::size_t>(role));
}

std::string_view name_of(Layout layout) {
  return layout_names.at(static_cast<std::size_t>(layout));
}

std::string_view name_of(Game game) {
  return game_names.at(static_cast<std::size_t>(game));
}

std::string_view name_of(Quality quality) {
  return quality_names.at(static_cast<std::size_t>(quality));
}

std::string_view name_of(Dither dither) {
  return dither_names.at(static_cast<std::size_t>(dither));
}

std::string_view name_of(Filter filter) {
  return filter_names.at(static_cast<std::size_t>(filter));
}

std::string_view name_of(Sheet sheet) {
  return sheet_names.at(static_cast<std::size_t>(sheet));
}

}  // namespace retrotex
