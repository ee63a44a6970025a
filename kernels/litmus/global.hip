// The litmus kernels on global memory, within one GPU.
#include "instantiate.hpp"

namespace cts::litmus {

[[maybe_unused]] static const bool registered =
    register_scopes<Space::global, Scope::wavefront, Scope::workgroup, Scope::cluster,
                    Scope::agent>();

}  // namespace cts::litmus
