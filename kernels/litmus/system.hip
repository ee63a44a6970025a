// The litmus kernels at system scope, which may be given any kind of memory.
#include "instantiate.hpp"

namespace cts::litmus {

[[maybe_unused]] static const bool registered = register_scopes<Space::global, Scope::system>();

}  // namespace cts::litmus
