find_package(CLI11 2.1 CONFIG REQUIRED)

# Each program is one translation unit, so that CLI11 and its simulator are compiled once.
foreach(robot lattice snake)
    file(GLOB sources CONFIGURE_DEPENDS ${robot}/*.cpp)
    add_executable(evocase-${robot} ${sources})
    target_link_libraries(evocase-${robot} PRIVATE evocase-development evocase-mpi CLI11::CLI11)
    set_target_properties(evocase-${robot} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endforeach()
target_link_libraries(evocase-snake PRIVATE evocase-mujoco)

file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source ${examples})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE evocase-development)
endforeach()
