# Compiled here so that the linters see it. test_install builds and runs it against the packages.
add_library(example_choose OBJECT ${PROJECT_SOURCE_DIR}/examples/choose.c)
target_include_directories(example_choose PRIVATE ${PROJECT_SOURCE_DIR}/lib)
cb_strict(example_choose)
