// ROCr's interface to a software GPU. No other file knows its version.
#pragma once

#include <hsa/hsa.h>

#include <filesystem>

namespace hipsim::rocm {

// Calls ROCr's hsa_init so that it takes this library for its GPU. Refuses a ROCr that has another
// version of the interface.
hsa_status_t start_rocr(decltype(&hsa_init) init, const std::filesystem::path& topology);

}  // namespace hipsim::rocm
