add_library(cts_headers INTERFACE)
target_include_directories(cts_headers INTERFACE "${PROJECT_SOURCE_DIR}/include")

add_subdirectory(model)
add_subdirectory(run)
add_subdirectory(device)
add_subdirectory(negative)
