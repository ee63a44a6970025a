// Add, subtract, increment and decrement.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered =
    cts::values::register_unit<cts::values::Unit::arithmetic>();
