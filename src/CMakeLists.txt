file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(agogic_core STATIC ${core_sources})
add_library(agogic::core ALIAS agogic_core)
target_include_directories(agogic_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
  $<INSTALL_INTERFACE:include/agogic>)
target_compile_features(agogic_core PUBLIC cxx_std_23)
target_link_libraries(agogic_core PRIVATE $<BUILD_INTERFACE:agogic_headers> $<BUILD_INTERFACE:zip>
  $<BUILD_INTERFACE:pugixml>)

# File-system access, shared by the command, the tools, the tests and the benchmarks.
add_library(agogic_disk STATIC cli/disk.cpp)
target_link_libraries(agogic_disk PUBLIC agogic::core agogic_headers)
if(EMSCRIPTEN)
  target_link_options(agogic_disk INTERFACE -sNODERAWFS -sENVIRONMENT=node -sEXIT_RUNTIME)
  # These programs are CommonJS, unlike the project's own JavaScript.
  file(WRITE ${PROJECT_BINARY_DIR}/package.json [[{"type": "commonjs"}]])
endif()

include(notices.cmake)

if(EMSCRIPTEN)
  set(module_options -lembind -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sDYNAMIC_EXECUTION=0
    -sFILESYSTEM=0 --no-entry)

  add_executable(worker worker/main.cpp)
  target_link_libraries(worker PRIVATE agogic::core)
  target_link_options(worker PRIVATE ${module_options} -sENVIRONMENT=worker)

  foreach(name imgui.vert imgui.frag notes.vert notes.frag)
    set(shader ${PROJECT_SOURCE_DIR}/shaders/${name})
    file(READ ${shader} ${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader})
  endforeach()
  configure_file(app/shaders.hpp.in generated/shaders.hpp @ONLY)

  file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS app/*.cpp)
  add_executable(app ${app_sources})
  target_include_directories(app PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
  target_compile_options(app PRIVATE -O2)
  target_link_libraries(app PRIVATE agogic::core agogic_headers imgui $<COMPILE_ONLY:pugixml>)
  target_link_options(app PRIVATE ${module_options} -Os -sENVIRONMENT=web -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2
    -sMAX_WEBGL_VERSION=2)
  set_target_properties(worker app PROPERTIES SUFFIX .mjs)
else()
  add_executable(agogic cli/main.cpp cli/loading.cpp cli/runner.cpp cli/file_commands.cpp cli/piece_commands.cpp
    cli/check_command.cpp)
  set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_OPTIONS -O1 COMPILE_DEFINITIONS
    AGOGIC_VERSION="${PROJECT_VERSION}")
  find_package(Threads REQUIRED)
  target_link_libraries(agogic PRIVATE agogic_disk Threads::Threads)
endif()
