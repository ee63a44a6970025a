// Shell commands that run one case again, with the same data, on the same device.
#pragma once

#include <cstdint>
#include <string>

#include "cts/catalog/device.hpp"
#include "cts/runner/options.hpp"

namespace cts {

// hipsim with the options of this run, up to where the program goes.
std::string simulator_command(const Device& device);

// Has hipsim, if this runs on it, schedule a case as it would in a process of its own.
void restart_simulator(std::uint64_t seed);

// The part that all cases share: simulator, program and settings. `device` may be null.
std::string replay_program(const Options& options, const Device* device);

std::string replay_command(const std::string& program, const std::vector<std::string>& required,
                           const std::string& test, const std::string& case_name,
                           std::uint64_t run_seed);

}  // namespace cts
