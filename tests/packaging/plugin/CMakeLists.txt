# An engine that fetches retrotex, links it into a shared object, and has compiler options of its own.
cmake_minimum_required(VERSION 3.25)
project(engine LANGUAGES CXX)

add_compile_options(-ffast-math)

include(FetchContent)
FetchContent_Declare(retrotex GIT_REPOSITORY ${RETROTEX_GIT} GIT_TAG ${RETROTEX_COMMIT})
FetchContent_MakeAvailable(retrotex)

add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE retrotex::retrotex)
target_link_options(plugin PRIVATE LINKER:--no-undefined)
