// The description of the machine that ROCr otherwise reads from the driver's sysfs.
#pragma once

#include <filesystem>

#include "settings.hpp"

namespace hipsim::rocm {

// A host and one GPU, joined by PCIe with atomics.
void write_topology(const std::filesystem::path& root, const Settings& settings);

}  // namespace hipsim::rocm
