# A sanitized library cannot be linked into a plain program.
if(NOT COLLBENCH_SANITIZE)
  add_test(NAME test_install COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/packages.sh ${PROJECT_BINARY_DIR})
endif()
