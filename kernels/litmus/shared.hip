// The litmus kernels on shared memory.
#include "instantiate.hpp"

namespace cts::litmus {

[[maybe_unused]] static const bool registered =
    register_scopes<Space::shared, Scope::wavefront, Scope::workgroup, Scope::agent>();

}  // namespace cts::litmus
