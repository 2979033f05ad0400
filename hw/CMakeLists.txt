pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)
cb_layer(hw SOURCES *.c host/*.c library/*.c topology/*.c USES cb_model PkgConfig::EXPAT Threads::Threads ${CMAKE_DL_LIBS})
add_subdirectory(mpi)
