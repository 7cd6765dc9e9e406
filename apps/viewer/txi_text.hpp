#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/txi.hpp"

// A TXI may hold any bytes, but a page can edit only UTF-8 with LF line ends.

namespace retrotex::viewer {

/// The text for the page. Bytes that are not UTF-8 are shown as "\xNN".
std::string editable_text(const Txi& txi);

/// The TXI that an edit of that text stands for. Every line that was left alone keeps its bytes. Throws Error.
Txi with_edits(const Txi& txi, std::string_view edited_text);

/// The `--set` and `--unset` options that turn one TXI into exactly the other, if any do.
std::optional<std::vector<std::string>> editing_options(const Txi& from, const Txi& to);

}  // namespace retrotex::viewer
