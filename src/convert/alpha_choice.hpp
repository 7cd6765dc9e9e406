#pragma once

#include "convert/request.hpp"
#include "convert/subject.hpp"

namespace retrotex {

/// Whose alpha the output has. Upscalers and paint programs often drop alpha, so such a picture gets the original's.
AlphaFrom choose_alpha(const Request& request, const Subject& subject, Findings& findings);

/// Whether `--key` should lead to a format with alpha. Glide keys colours out itself, so a 3DF needs none.
bool key_needs_alpha(const Request& request, const Subject& subject);

/// Sets what becomes of keyed texels in the chosen format. Throws Error if that can hold neither holes nor the key.
void choose_keying(const Request& request, const Subject& subject, bool stores_alpha, OutputSpec& spec);

}  // namespace retrotex
