# libFuzzer needs coverage from the readers, so they are compiled again here. scripts/fuzz runs the program.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  return()
endif()

file(GLOB readers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/core/io/*.cpp)
add_executable(fuzz_readers EXCLUDE_FROM_ALL readers.cpp ${readers} ${PROJECT_SOURCE_DIR}/src/core/base/statistics.cpp)
target_include_directories(fuzz_readers PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzz_readers PRIVATE agogic_headers zip pugixml)
