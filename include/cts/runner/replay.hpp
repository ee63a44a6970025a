// Shell commands that run one case again, with the same data, on the same device.
#pragma once

#include <cstdint>
#include <string>

#include "cts/catalog/device.hpp"
#include "cts/runner/options.hpp"

namespace cts {

// hipsim with the options of this run, up to where the program goes.
std::string simulator_command(const Device& device);

// The part that all cases share: simulator, program and settings.
std::string replay_program(const Options& options, const std::optional<Device>& device);

std::string replay_command(const std::string& program, const std::vector<std::string>& required,
                           const std::string& test, const std::string& case_name,
                           std::uint64_t run_seed);

}  // namespace cts
