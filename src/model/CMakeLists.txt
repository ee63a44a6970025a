# Cases, plans and oracles: pure host code, with no HIP in it.
add_library(cts_model STATIC
  case_names.cpp
  contention_plan.cpp
  descriptions.cpp
  edge_oracle.cpp
  edge_plan.cpp
  final_value.cpp
  float_results.cpp
  footprint.cpp
  loaded_values.cpp
  numbers.cpp
  old_values.cpp
  operands.cpp
  operations.cpp
  oracle.cpp
  plan.cpp
  recipes.cpp
  releases.cpp
  support.cpp
  topics.cpp
  trail.cpp)
target_link_libraries(cts_model PUBLIC cts_headers PRIVATE cts_warnings)
