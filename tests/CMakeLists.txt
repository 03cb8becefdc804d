add_library(test_support STATIC EXCLUDE_FROM_ALL support/corpus.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC agogic_disk)

add_library(test_main STATIC EXCLUDE_FROM_ALL support/main.cpp)
target_link_libraries(test_main PUBLIC test_support)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  AGOGIC_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
# Tests spend their time in the core, so their own code is compiled for a quick build.
target_compile_options(test_main PUBLIC -O0)
if(EMSCRIPTEN)
  target_link_options(test_main INTERFACE -O1)
endif()

# One program for each folder of core/: test_io, test_beats, ...
add_custom_target(tests)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/core core/*)
foreach(module ${modules})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/${module}/*.cpp)
  if(sources)
    add_executable(test_${module} EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(test_${module} PRIVATE test_main)
    add_dependencies(tests test_${module})
    add_test(NAME ${module} COMMAND test_${module})
  endif()
endforeach()

# One program for each file of bench/ (bench_align, ...) and of scripts/train/ (train_kalman, ...).
foreach(folder ${CMAKE_CURRENT_SOURCE_DIR}/bench ${PROJECT_SOURCE_DIR}/scripts/train)
  cmake_path(GET folder FILENAME kind)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(source ${programs})
    cmake_path(GET source STEM name)
    add_executable(${kind}_${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${kind}_${name} PRIVATE test_support)
  endforeach()
endforeach()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/CMakeLists.txt)
  add_subdirectory(fuzz)
endif()
