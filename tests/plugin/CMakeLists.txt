add_dependencies(collbench_tests nccl-tuner-collbench)
