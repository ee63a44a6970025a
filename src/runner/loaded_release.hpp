// The results name the headers' release of HIP, so the libraries that were loaded must be of it.
#pragma once

namespace cts {

// Throws BadInput, unless --allow-other-release was given.
void require_libraries_of_own_release();

}  // namespace cts
