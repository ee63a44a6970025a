// And, or and xor.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered =
    cts::values::register_unit<cts::values::Unit::bitwise>();
