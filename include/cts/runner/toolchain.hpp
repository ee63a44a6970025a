// The compiler, flags and HIP release whose code is tested.
#pragma once

#include <string>
#include <vector>

#include "cts/catalog/releases.hpp"
#include "cts/runner/options.hpp"

namespace cts {

struct Toolchain {
  std::string compiler_vendor;  // "amd-clang", "debian-clang", "upstream-clang"
  std::string compiler_version;
  std::string flags;        // with spaces between them, and double quotes where one has a space
  std::string hip_version;  // empty in a build for NVIDIA
  std::vector<std::string> architectures;
  std::string compiler_path = {};
  std::string device_libraries = {};  // the folder of ROCm's bitcode, if the build found one
  // What its macros say, if --version may say otherwise. What it should have goes by these.
  std::string version_in_macros = {};
  bool wrappers_take_any_memory = false;  // by HIP's headers, and so without a flag

  friend bool operator==(const Toolchain&, const Toolchain&) = default;
};

// What built the kernels in this executable.
const Toolchain& build_toolchain();

// The same, or what --compiler and --compiler-flags make of it. Throws BadInput if that is no
// clang.
Toolchain tested_toolchain(const Options& options);

Release release_of(const Toolchain& toolchain);

// Whether the flag says where ROCm is, or which.
bool finds_rocm(const std::string& flag);

std::vector<std::string> flags_of(const Toolchain& toolchain);
void add_flag(Toolchain& toolchain, const std::string& flag);

// For code that is to be loaded: a newer clang's default may be more than the runtime can take.
std::vector<std::string> code_object_flags(const Toolchain& toolchain);

}  // namespace cts
