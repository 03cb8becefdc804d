# The archive that scripts/package makes: the site, the command, and the CMake package agogic::core.

set(built ${PROJECT_BINARY_DIR}/..)
set_target_properties(agogic_core PROPERTIES EXPORT_NAME core)
install(TARGETS agogic RUNTIME DESTINATION bin)
install(TARGETS agogic_core EXPORT agogic ARCHIVE DESTINATION lib)
install(EXPORT agogic NAMESPACE agogic:: FILE agogic-config.cmake DESTINATION lib/cmake/agogic)
install(DIRECTORY src/core DESTINATION include/agogic FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY ${built}/site docs DESTINATION .)
install(FILES ${built}/agogic.html ${built}/site/NOTICES.txt README.md DESTINATION .)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(agogic-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/agogic-config-version.cmake DESTINATION lib/cmake/agogic)

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
include(CPack)
