find_package(benchmark CONFIG REQUIRED)
find_package(Pagmo CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks ${sources})
target_link_libraries(benchmarks PRIVATE
    evocase-development evocase-mujoco benchmark::benchmark_main Pagmo::pagmo)
