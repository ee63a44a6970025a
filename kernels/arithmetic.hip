// Add, subtract, increment and decrement.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered = cts::register_unit<cts::Unit::arithmetic>();
