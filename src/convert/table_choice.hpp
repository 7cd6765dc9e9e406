#pragma once

#include <memory>

#include "convert/plan.hpp"

namespace retrotex {

/// The palette or NCC table for a plan whose format needs one: the batch's, the input's, the original's where that fits
/// as well as a new one, or a new one. Null for any other format. Throws Error if the batch's table cannot serve.
std::shared_ptr<const ColourTable> choose_table(const Job& job, Plan& plan);

}  // namespace retrotex
