#pragma once

#include "convert/output_spec.hpp"
#include "convert/request.hpp"

namespace retrotex {

/// Sets which way up the output is stored.
void choose_rows(const Request& request, OutputSpec& spec);

}  // namespace retrotex
