file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ..)
target_link_libraries(test_support PUBLIC retrotex retrotex_internal)
