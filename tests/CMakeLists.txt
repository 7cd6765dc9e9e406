# One program for each folder that holds C++ tests; the folders mirror src/.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
foreach(source IN LISTS test_sources)
  cmake_path(GET source PARENT_PATH folder)
  if(NOT TARGET test_${folder})
    add_executable(test_${folder})
    target_link_libraries(test_${folder} PRIVATE test_support GTest::gtest_main rapidcheck ${CMAKE_DL_LIBS})
    # Optimising the tests' own code would double their build time and gain nothing.
    target_compile_options(test_${folder} PRIVATE -O0)
    add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1)
  endif()
  target_sources(test_${folder} PRIVATE ${source})
endforeach()
