#include "calls.hpp"
#include "records.hpp"
#include "retrotex/system.hpp"
#include "retrotex/version.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace retrotex::python;
  retrotex::os::use_huge_pages();
  pybind11::register_local_exception_translator(translate_exception);
  module.def("version", retrotex::version);
  bind_textures(module);
  bind_batches(module);
}
