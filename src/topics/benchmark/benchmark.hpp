// Times functions and workloads, and checks the result of every launch.
#pragma once

#include <string>

#include "cts/catalog/functions.hpp"
#include "topics/collective/cases.hpp"

namespace cts::benchmark {

// These run their cases within the current Catch2 test.
void time_function(Api api, Type type);
void time_workload(collective::Subject subject);

// All that this process has timed; empty if that is nothing.
std::string table_so_far();

}  // namespace cts::benchmark
