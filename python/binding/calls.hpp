#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

// What the functions of retrotex._core share. retrotex/_core.pyi gives their types.

namespace retrotex::python {

using OptionTexts = std::vector<std::pair<std::string, std::string>>;
using OptionalText = std::optional<std::string>;
using WithoutGil = pybind11::call_guard<pybind11::gil_scoped_release>;

template <class Work>
auto without_gil(const Work& work) {
  const pybind11::gil_scoped_release released;
  return work();
}

template <class Options>
Options parse_options(const OptionTexts& texts) {
  Options options;
  for (const auto& [name, value] : texts) set_option(options, name, value);
  return options;
}

/// The calls that take one texture.
void bind_textures(pybind11::module_& module);
/// The calls that take files, folders and archives.
void bind_batches(pybind11::module_& module);

}  // namespace retrotex::python
