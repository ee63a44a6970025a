// The kernels for fine-grained, host, managed and peer memory.
#define CTS_WITH_HALF_TYPES
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered =
    cts::values::register_unit<cts::values::Unit::any_memory>();
