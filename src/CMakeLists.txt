file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(agogic_core STATIC ${core_sources})
add_library(agogic::core ALIAS agogic_core)
target_include_directories(agogic_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(agogic_core PRIVATE $<BUILD_INTERFACE:agogic_headers> $<BUILD_INTERFACE:zip>
  $<BUILD_INTERFACE:pugixml>)

# File-system access, shared by the command, the tools, the tests and the benchmarks.
add_library(agogic_disk STATIC cli/disk.cpp)
target_link_libraries(agogic_disk PUBLIC agogic::core agogic_headers)
if(EMSCRIPTEN)
  target_link_options(agogic_disk INTERFACE -sNODERAWFS -sENVIRONMENT=node -sEXIT_RUNTIME)
endif()
