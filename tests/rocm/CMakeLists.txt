add_executable(hipsim-scenes scenes.hip)
target_link_libraries(hipsim-scenes PRIVATE cts_hip_runtime cts_warnings)
target_compile_options(hipsim-scenes PRIVATE -UNDEBUG)
# With ROCm 7's clang, the scenes also run on these, whatever the suite is built for. ROCr and HIP
# treat gfx90a and gfx10 differently from later GPUs. gfx1100 has waves of 32, and gfx1031 of 64.
set(scene_architectures ${CMAKE_HIP_ARCHITECTURES})
if(CMAKE_HIP_COMPILER_VERSION VERSION_GREATER_EQUAL 20)
  foreach(architecture gfx90a gfx1031 gfx1100)
    if(NOT scene_architectures MATCHES ${architecture})
      list(APPEND scene_architectures ${architecture})
    endif()
  endforeach()
  target_compile_options(hipsim-scenes PRIVATE "SHELL:-Xarch_gfx1031 -mwavefrontsize64")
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
