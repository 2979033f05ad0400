cb_layer(hw SOURCES *.c USES cb_model Threads::Threads ${CMAKE_DL_LIBS})
