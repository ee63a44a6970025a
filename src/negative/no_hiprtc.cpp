#include "compiler.hpp"

namespace cts {

Compiler hiprtc_compiler(const std::string& /*target*/) { return {}; }

}  // namespace cts
