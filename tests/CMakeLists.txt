pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

file(GLOB suites CONFIGURE_DEPENDS */test_*.c)
file(GLOB support CONFIGURE_DEPENDS support/*.c)
cb_list_stems(suites.inc ${suites})

add_executable(collbench_tests ${suites} ${support})
target_include_directories(collbench_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(collbench_tests PRIVATE libcollbench cb_report PkgConfig::CHECK)
set_target_properties(collbench_tests PROPERTIES INSTALL_RPATH $ORIGIN)
target_compile_definitions(collbench_tests PRIVATE TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                   TEST_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_compile_options(collbench_tests PRIVATE -O1 -Wall)
add_dependencies(collbench_tests collbench)

foreach(suite ${suites})
  get_filename_component(name ${suite} NAME_WE)
  add_test(NAME ${name} COMMAND collbench_tests ${name})
endforeach()

# A suite passes without the tests that it had to skip, and says so. This puts that into ctest's own summary.
add_test(NAME tests_on_public_measurements COMMAND test -d ${PROJECT_SOURCE_DIR}/../shared/data)
add_test(NAME tests_of_device_code COMMAND test -s ${PROJECT_BINARY_DIR}/kernel.gfx1250.hsaco)
set_tests_properties(tests_on_public_measurements tests_of_device_code PROPERTIES SKIP_RETURN_CODE 1)

add_test(NAME layers COMMAND ${PROJECT_SOURCE_DIR}/scripts/layers)

# Every header can be included with every other. The kernel's headers are parts of one file, with a port for each target.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ../model/*.h ../sim/*.h ../hw/*.h ../db/*.h
     ../predict/*.h ../calibrate/*.h ../tune/*.h ../diagnose/*.h ../report/*.h ../cli/*.h ../lib/*.h ../plugin/*.h)
list(FILTER headers EXCLUDE REGEX "^hw/device/")
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT all_headers.c CONTENT "${includes}")
target_sources(collbench_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_headers.c)

# A folder that needs more than suites (a mock library, a fuzzer) brings its own CMakeLists.txt.
file(GLOB extras CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(extra ${extras})
  get_filename_component(folder ${extra} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
