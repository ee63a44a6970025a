add_executable(hipsim-scenes scenes.hip)
target_link_libraries(hipsim-scenes PRIVATE cts_hip_runtime cts_warnings)
target_compile_options(hipsim-scenes PRIVATE -UNDEBUG)
# With ROCm 7's clang, the scenes also run in waves of 32, whatever the suite is built for.
set(scene_architectures ${CMAKE_HIP_ARCHITECTURES})
if(CMAKE_HIP_COMPILER_VERSION VERSION_GREATER_EQUAL 20 AND NOT scene_architectures MATCHES gfx1100)
  list(APPEND scene_architectures gfx1100)
endif()
set_target_properties(hipsim-scenes PROPERTIES HIP_ARCHITECTURES "${scene_architectures}")

add_library(hipsim-spoiler MODULE spoiler.cpp)
target_include_directories(hipsim-spoiler SYSTEM PRIVATE "${HIPSIM_HSA_INCLUDE_DIR}")
target_link_libraries(hipsim-spoiler PRIVATE cts_hip_headers cts_warnings ${CMAKE_DL_LIBS})

# scripts/check builds only this with the newest ROCm, whose runtime the tests are for.
add_custom_target(hipsim-rocm-tests DEPENDS hipsim hipsim-scenes hipsim-spoiler)

list(JOIN CMAKE_HIP_ARCHITECTURES "," architectures)
list(JOIN scene_architectures "," scene_architectures)
cts_add_python_test("hipsim: AMD's runtime" . "BUILD_DIR=${PROJECT_BINARY_DIR}"
  "ARCHITECTURES=${architectures}" "SCENE_ARCHITECTURES=${scene_architectures}"
  "HIP_LIBRARY=${CTS_HIP_LIBRARY}" "HIP_INCLUDE_DIR=${CTS_HIP_INCLUDE_DIR}")
