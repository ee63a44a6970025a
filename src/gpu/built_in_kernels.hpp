// Kept out of kernel_registry.hpp, which every kernel's file includes.
#pragma once

#include <string_view>

namespace cts {

// False in a build with CTS_BUILD_KERNELS off.
bool has_kernels(std::string_view topic);

}  // namespace cts
