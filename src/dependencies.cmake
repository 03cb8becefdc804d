# Third-party libraries, as the targets agogic_headers, zip, pugixml and (for the page) imgui.

# The toolchain's include folder also holds host-only headers, which must not reach a WASM build.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(library eigen3/Eigen boost nlohmann doctest CLI)
  cmake_path(GET library FILENAME name)
  file(CREATE_LINK ${AGOGIC_PREFIX}/include/${library} ${headers}/${name} SYMBOLIC)
endforeach()
add_library(agogic_headers INTERFACE)
target_include_directories(agogic_headers SYSTEM INTERFACE ${headers})

include(FetchContent)
# Unpacks Debian's source archive if scripts/toolchain.sh downloaded it, or else clones upstream's tag.
macro(fetch_source name archive sha256 repository tag)
  if(EXISTS ${AGOGIC_SOURCES}/${archive})
    FetchContent_Declare(${name} URL ${AGOGIC_SOURCES}/${archive} URL_HASH SHA256=${sha256} SOURCE_SUBDIR none)
  else()
    FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SOURCE_SUBDIR none)
  endif()
  FetchContent_MakeAvailable(${name})
endmacro()

fetch_source(zlib zlib_1.3.dfsg+really1.3.1.orig.tar.gz
  60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb https://github.com/madler/zlib v1.3.1)
set(zip_sources adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c
  contrib/minizip/ioapi.c contrib/minizip/unzip.c contrib/minizip/zip.c)
list(TRANSFORM zip_sources PREPEND ${zlib_SOURCE_DIR}/)
add_library(zip OBJECT ${zip_sources})
target_include_directories(zip SYSTEM PUBLIC ${zlib_SOURCE_DIR} ${zlib_SOURCE_DIR}/contrib/minizip)
target_compile_definitions(zip PRIVATE NOCRYPT NOUNCRYPT USE_FILE32API)

fetch_source(pugixml pugixml_1.14.orig.tar.gz
  610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e https://github.com/zeux/pugixml v1.14)
add_library(pugixml OBJECT ${pugixml_SOURCE_DIR}/src/pugixml.cpp)
target_include_directories(pugixml SYSTEM PUBLIC ${pugixml_SOURCE_DIR}/src)
target_compile_definitions(pugixml PUBLIC PUGIXML_NO_XPATH)

fetch_source(imgui imgui_1.90.1+ds.orig.tar.xz
  ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c https://github.com/ocornut/imgui v1.90.1)
if(EMSCRIPTEN)
  set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp)
  list(TRANSFORM imgui_sources PREPEND ${imgui_SOURCE_DIR}/)
  add_library(imgui STATIC ${imgui_sources})
  target_include_directories(imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR})
  target_compile_definitions(imgui PUBLIC ImDrawIdx=unsigned IMGUI_DEFINE_MATH_OPERATORS
    IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS)
endif()
