#pragma once

#include <optional>

#include "convert/request.hpp"
#include "convert/subject.hpp"
#include "convert/txi_choice.hpp"

namespace retrotex {

/// Sets the format, with its masks and encoder. It ranks the option, the TXI, the original and the game, and a format
/// that nobody named never drops alpha or colour. The header float is forgotten where it would no longer fit.
void choose_format(const Request& request, const Subject& subject, TxiChoice& txi, OutputSpec& spec);

/// Throws Error unless the format has a table, of the sort `shared` if that is known.
void require_shareable(PixelFormat format, std::optional<Storage> shared);

}  // namespace retrotex
