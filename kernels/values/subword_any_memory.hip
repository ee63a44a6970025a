// 8- and 16-bit integers in fine-grained, host, managed and peer memory.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered =
    cts::values::register_unit<cts::values::Unit::subword_any_memory>();
