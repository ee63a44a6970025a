// ROCr's interface to a software GPU. No other file knows its version.
#pragma once

#include <hsa/hsa.h>

#include <filesystem>

#include "loader/library.hpp"

// ROCr's own function, even where hipsim exports one of that name.
#define HIPSIM_ROCR(function) load_function<decltype(function)>("libhsa-runtime64.so.1", #function)

namespace hipsim::rocm {

// Calls ROCr's hsa_init so that it takes this library for its GPU. Refuses a ROCr that has another
// version of the interface.
hsa_status_t start_rocr(decltype(&hsa_init) init, const std::filesystem::path& topology);

}  // namespace hipsim::rocm
