// The _system wrappers, and the others on floats, in fine-grained, host, managed and peer memory.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered =
    cts::values::register_unit<cts::values::Unit::wrapper_any_memory>();
