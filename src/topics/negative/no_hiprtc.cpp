#include "compiler.hpp"

namespace cts::negative {

Compiler hiprtc_compiler(const std::string& /*target*/, BuiltinHeader /*header*/) { return {}; }

}  // namespace cts::negative
