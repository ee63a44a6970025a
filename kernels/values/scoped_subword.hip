// The scoped builtins on 8- and 16-bit integers.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered =
    cts::values::register_unit<cts::values::Unit::scoped_subword>();
