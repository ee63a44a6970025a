// What built the kernels in this executable.
#pragma once

#include <string>
#include <vector>

namespace cts {

struct Toolchain {
  std::string compiler_vendor;  // "amd-clang", "debian-clang", "upstream-clang"
  std::string compiler_version;
  std::string flags;
  std::string hip_version;  // empty in a build for NVIDIA
  std::vector<std::string> architectures;
  std::string compiler_path = {};
};

const Toolchain& toolchain();

}  // namespace cts
