#pragma once

#include "common/json.hpp"
#include "retrotex/inspect_inputs.hpp"

// docs/checking.md lists the fields.

namespace retrotex::apps {

Json json_of(const Comparison& comparison);

std::string json_line(const CheckRecord& record);
std::string json_line(const CompareRecord& record);

}  // namespace retrotex::apps
