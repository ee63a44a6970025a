// What the benchmarks of functions and of workloads share.
#pragma once

#include <string>

#include "cts/catalog/device.hpp"
#include "measure.hpp"

namespace cts::benchmark {

// The device's time for the work that `start` puts in the null stream. Throws DeviceError.
double seconds_of(const std::function<void()>& start);

// Measures, and enters the timing in the table. A simulator gets one checked launch and no timing.
Outcome time_and_enter(const Device& device, const Trial& trial, Rounds rounds,
                       const std::string& heading, const std::string& label);

}  // namespace cts::benchmark
