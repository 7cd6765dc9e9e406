find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Optimising the tests' own code would double their build time and gain nothing.
add_compile_options($<$<NOT:$<BOOL:${MSVC}>>:-O0>)

add_library(test_main OBJECT main.cpp)
retrotex_precompile(test_main <filesystem> <gtest/gtest.h>)
target_link_libraries(test_main PUBLIC test_support GTest::gtest rapidcheck ${CMAKE_DL_LIBS})

# One program for each folder that holds C++ tests; the folders mirror src/.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
foreach(source IN LISTS test_sources)
  cmake_path(GET source PARENT_PATH folder)
  if(NOT TARGET test_${folder})
    add_executable(test_${folder})
    target_link_libraries(test_${folder} PRIVATE test_main)
    target_precompile_headers(test_${folder} REUSE_FROM test_main)
    # scripts/test runs that one test after all the others, the program's too.
    add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1 --gtest_filter=-Catalogue.SomeTestRaisesEveryCode)
  endif()
  target_sources(test_${folder} PRIVATE ${source})
endforeach()
target_link_libraries(test_capi PRIVATE retrotex::c)

# For layers/test_layers.py.
file(GENERATE OUTPUT core_objects.txt CONTENT "$<JOIN:$<FILTER:$<TARGET_OBJECTS:retrotex_core>,EXCLUDE,cmake_pch>,\n>")
