function(hipsim_add_scenes name architectures)
  add_executable(${name} scenes.hip)
  target_link_libraries(${name} PRIVATE cts_hip_runtime cts_warnings)
  target_compile_options(${name} PRIVATE -UNDEBUG ${ARGN})
  set_target_properties(${name} PROPERTIES HIP_ARCHITECTURES "${architectures}")
  add_dependencies(hipsim-rocm-tests ${name})
endfunction()

# scripts/check builds only this with the newest ROCm, whose runtime the tests are for.
add_custom_target(hipsim-rocm-tests DEPENDS hipsim hipsim-spoiler)

# With ROCm 7's clang, the scenes also run on these GPUs, whatever the suite is built for. ROCr and
# HIP treat gfx90a and gfx10 differently from later ones, and gfx1100 has waves of 32.
set(scene_architectures ${CMAKE_HIP_ARCHITECTURES})
if(CMAKE_HIP_COMPILER_VERSION VERSION_GREATER_EQUAL 20)
  foreach(architecture gfx90a gfx1100)
    if(NOT scene_architectures MATCHES ${architecture})
      list(APPEND scene_architectures ${architecture})
    endif()
  endforeach()
  hipsim_add_scenes(hipsim-scenes-wave64 gfx1031 -mwavefrontsize64)
endif()
hipsim_add_scenes(hipsim-scenes "${scene_architectures}")

add_library(hipsim-spoiler MODULE spoiler.cpp)
target_include_directories(hipsim-spoiler SYSTEM PRIVATE "${HIPSIM_HSA_INCLUDE_DIR}")
target_link_libraries(hipsim-spoiler PRIVATE cts_hip_headers cts_warnings ${CMAKE_DL_LIBS})

list(JOIN CMAKE_HIP_ARCHITECTURES "," architectures)
list(JOIN scene_architectures "," scene_architectures)
cts_add_python_test("hipsim: AMD's runtime" . "BUILD_DIR=${PROJECT_BINARY_DIR}"
  "ARCHITECTURES=${architectures}" "SCENE_ARCHITECTURES=${scene_architectures}"
  "HIP_LIBRARY=${CTS_HIP_LIBRARY}" "HIP_INCLUDE_DIR=${CTS_HIP_INCLUDE_DIR}")
