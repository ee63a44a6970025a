// The kernels for fine-grained, host, managed and peer memory.
#define CTS_WITH_HALF_TYPES
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered = cts::register_unit<cts::Unit::any_memory>();
