// The description of the machine that ROCr otherwise reads from the driver's sysfs.
#pragma once

#include <filesystem>

#include "settings.hpp"

namespace hipsim::rocm {

struct IsaVersion {
  u32 major;
  u32 minor;
  u32 stepping;
};

// gfx90a is 9.0.10: a name ends in the minor version and the stepping, in hexadecimal.
IsaVersion isa_version(const Architecture& architecture);

// A host and one GPU, joined by PCIe with atomics.
void write_topology(const std::filesystem::path& root, const Settings& settings);

}  // namespace hipsim::rocm
