add_executable(allocations_bench allocations.cpp)
set_target_properties(allocations_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(allocations_bench PRIVATE kb_support)

# Playing and testing do not need Google Benchmark.
find_package(benchmark QUIET)
if(benchmark_FOUND AND KB_WINDOW)
    add_executable(waits_bench waits.cpp waits_inputs.cpp)
    set_target_properties(waits_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(waits_bench PRIVATE kb_support kb_app kb_appplugin benchmark::benchmark)
    add_dependencies(waits_bench kartbattle-server kartbattle-lab)
endif()
