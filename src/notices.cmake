# Writes NOTICES.txt, for the About box and the archive, from the licences that the packages themselves carry.

set(notices "Agogic includes the following. Eigen's source is at https://gitlab.com/libeigen/eigen.\n")
macro(add_notice title file)
  file(READ ${file} licence)
  string(APPEND notices "\n\n==== ${title} ====\n\n${licence}")
endmacro()

add_notice("Dear ImGui" ${imgui_SOURCE_DIR}/LICENSE.txt)
add_notice("pugixml" ${pugixml_SOURCE_DIR}/LICENSE.md)
add_notice("zlib and minizip" ${zlib_SOURCE_DIR}/LICENSE)
file(GLOB licences ${AGOGIC_PREFIX}/licences/*)
foreach(file ${licences})
  cmake_path(GET file FILENAME package)
  add_notice(${package} ${file})
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/NOTICES.txt "${notices}")
