# The program writes its own man page and completion, from the tables that parse its options.
foreach(kind man bash)
  add_custom_command(OUTPUT collbench.${kind} DEPENDS collbench VERBATIM
                     COMMAND collbench manual --as ${kind} -o collbench.${kind})
endforeach()
add_custom_target(manual ALL DEPENDS collbench.man collbench.bash)

install(TARGETS collbench)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/collbench.man DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME collbench.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/collbench.bash RENAME collbench
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ../README.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC)

# The modules are Debian packages of their own, so that the program does not pull in MPI or hsakmt.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "collbench maintainers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME collbench)
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS "collbench-mpi, collbench-sdma")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "collbench (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_SDMA_PACKAGE_DEPENDS "collbench (= ${PROJECT_VERSION})")
include(CPack)
