// Times functions and workloads, and checks the result of every launch.
#pragma once

#include <string>

#include "cts/catalog/functions.hpp"
#include "topics/collective/cases.hpp"

namespace cts::benchmark {

std::vector<Case> time_function(Api api, Type type, const Setup& setup);
std::vector<Case> time_workload(collective::Subject subject, const Setup& setup);

// All that this process has timed; empty if that is nothing.
std::string table_so_far();

}  // namespace cts::benchmark
