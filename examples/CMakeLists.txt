# A project of its own, built against an installed retrotex: see docs/library.md.
cmake_minimum_required(VERSION 3.25)
project(retrotex_examples LANGUAGES CXX)

find_package(retrotex 0.2 REQUIRED)

add_executable(in_memory in_memory.cpp)
target_link_libraries(in_memory PRIVATE retrotex::retrotex)

add_executable(convert_folder convert_folder.cpp)
target_link_libraries(convert_folder PRIVATE retrotex::retrotex)

add_executable(whole_mod whole_mod.cpp)
target_link_libraries(whole_mod PRIVATE retrotex::retrotex)
