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
add_test(NAME agreement COMMAND bench_agreement --quick --only "^-m (?!ideal)")
# With no overhead to damp them, chains that share an ideal switch's ports collide in ways that no closed form follows.
add_test(NAME agreement_ideal COMMAND bench_agreement --quick --only "^-m ideal" --worst 25)
