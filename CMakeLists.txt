cmake_minimum_required(VERSION 3.28)
project(agogic VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The page and the command round alike: no fused multiply-add, and 128-bit vectors in both.
add_compile_options(-ffp-contract=off)
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -msse4.1 -fwasm-exceptions)
  add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sWASM_BIGINT)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-msse4.1)
endif()
if(LINUX) # The system's C++ library may be older than the toolchain's.
  add_link_options(-static-libstdc++)
endif()

include(src/dependencies.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers -Wno-sign-compare)

enable_testing()
add_subdirectory(src)
add_subdirectory(tests)
if(NOT EMSCRIPTEN)
  include(src/package.cmake)
endif()
