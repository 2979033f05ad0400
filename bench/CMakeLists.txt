# Each bench/NAME.c is a program bench_NAME.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE cb_calibrate)
  target_compile_definitions(bench_${name} PRIVATE BENCH_BUILD_DIR="${PROJECT_BINARY_DIR}")
  cb_strict(bench_${name})
endforeach()
add_dependencies(bench_plugin nccl-tuner-collbench)
target_link_libraries(bench_library PRIVATE libcollbench)

add_test(NAME published_figures COMMAND bench_published)
