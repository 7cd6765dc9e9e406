#pragma once

#include "inputs/places.hpp"

// Which of the listed files a command works on.
namespace retrotex {

/// A pattern with a '/' is matched against the relative path, and any other against the file's name. The extension may
/// be left out.
bool matches(const Input& input, std::string_view pattern);

bool is_matched(const Input& input, const ListOptions& options);
bool is_excluded(const Input& input, const ListOptions& options);

/// Settles whether each file with `may_be_screenshot` is a texture. The flag stays on those that only an original of
/// their name could still show to be one.
void sort_out_screenshots(Inputs& files, const ListOptions& options,
                          const std::function<bool(const Input&)>& is_referred_to);

}  // namespace retrotex
