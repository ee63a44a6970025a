add_executable(hipsim-scenes scenes.hip)
target_link_libraries(hipsim-scenes PRIVATE cts_hip_runtime cts_warnings)
target_compile_options(hipsim-scenes PRIVATE -UNDEBUG)

add_library(hipsim-spoiler MODULE spoiler.cpp)
target_include_directories(hipsim-spoiler SYSTEM PRIVATE "${HIPSIM_HSA_INCLUDE_DIR}")
target_link_libraries(hipsim-spoiler PRIVATE cts_hip_headers cts_warnings ${CMAKE_DL_LIBS})

# scripts/check builds only this with the newest ROCm, whose runtime the tests are for.
add_custom_target(hipsim-rocm-tests DEPENDS hipsim hipsim-scenes hipsim-spoiler)

list(JOIN CMAKE_HIP_ARCHITECTURES "," architectures)
cts_add_python_test("hipsim: AMD's runtime" . "BUILD_DIR=${PROJECT_BINARY_DIR}"
  "ARCHITECTURES=${architectures}" "HIP_LIBRARY=${CTS_HIP_LIBRARY}")
