#pragma once

#include "convert/output_spec.hpp"
#include "convert/request.hpp"
#include "convert/texel_facts.hpp"

namespace retrotex {

/// Whether a standard DDS must be turned over for the place that it goes to.
bool destination_turns_input(const Request& request);

/// Turns a picture back if it was exported from its original under the other row order.
void match_original_rows(const Request& request, TexelFacts& facts, OutputSpec& spec);

/// Sets which way up the output is stored and whether it says so, and warns where that rests on an assumption.
void choose_rows(const Request& request, OutputSpec& spec);

}  // namespace retrotex
