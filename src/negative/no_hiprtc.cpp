#include "compiler.hpp"

namespace cts {

Compiler hiprtc_compiler(const std::string& /*target*/, BuiltinHeader /*header*/) { return {}; }

}  // namespace cts
