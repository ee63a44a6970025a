// The results name the headers' release of HIP, so the libraries that were loaded must be of it.
#pragma once

#include "cts/runner/options.hpp"

namespace cts {

// Throws BadInput, unless --allow-other-release was given.
void require_libraries_of_own_release(const Options& options);

}  // namespace cts
