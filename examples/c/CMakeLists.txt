# A project of its own, built against an installed retrotex or an unpacked package: see docs/c-api.md.
cmake_minimum_required(VERSION 3.25)
project(retrotex_c_example LANGUAGES C)

find_package(retrotex_c REQUIRED)

add_executable(convert_texture convert_texture.c)
target_link_libraries(convert_texture PRIVATE retrotex::c)
