#pragma once

#include <pybind11/pybind11.h>

#include "retrotex/batch.hpp"
#include "retrotex/inspect_inputs.hpp"
#include "retrotex/references.hpp"

// The library's plain structs as the classes of retrotex/_records.py.

namespace retrotex::python {

/// Bytes that are not UTF-8 become surrogates, which turn back into those bytes.
pybind11::object text_of(std::string_view text);
/// As os.fsdecode() gives it.
pybind11::object path_of(std::string_view path);

pybind11::object record_of(const Findings& findings);
pybind11::object record_of(const TextureInfo& info);
pybind11::object record_of(const CheckRecord& record);
pybind11::object record_of(const Comparison& comparison);
pybind11::object record_of(const Purpose& purpose);
pybind11::object record_of(const ConversionRecord& record);
pybind11::object record_of(const BatchSummary& summary);
pybind11::object record_of(std::string_view path, const References& references);

/// Sets Python's error for an Error or a UsageError, and throws anything else on.
void translate_exception(std::exception_ptr failure);

}  // namespace retrotex::python
