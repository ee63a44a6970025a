// Fat binaries, as clang's "Clang Offload Bundler" describes them.
#pragma once

#include <string>

#include "loader/bytes.hpp"
#include "target.hpp"

namespace hipsim {

// Returns the code object that runs on the target. If the bundle is compressed, that lies in
// `storage`.
Bytes find_code_object(const char* bundle, const Target& target, std::string& storage);

}  // namespace hipsim
