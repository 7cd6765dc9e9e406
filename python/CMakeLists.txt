find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

# NO_EXTRAS: link-time optimisation would only slow the build, since the work is done in the library.
file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
pybind11_add_module(_core MODULE NO_EXTRAS ${sources})
target_link_libraries(_core PRIVATE retrotex::retrotex)
retrotex_warnings(_core)
if(LINUX)
  # Another module in the process may bring its own libdeflate or fmt.
  target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
endif()

install(TARGETS _core LIBRARY DESTINATION retrotex)
if(RETROTEX_PACKAGED_LIBRARIES)
  install(DIRECTORY ${RETROTEX_PACKAGED_LIBRARIES}/licences DESTINATION retrotex)
endif()

# For bench/python_binding.py, which needs the very library that the module holds.
add_executable(library_timer EXCLUDE_FROM_ALL library_timer.cpp)
target_link_libraries(library_timer PRIVATE retrotex::retrotex)
retrotex_warnings(library_timer)
