// The scoped builtins that compute a new value.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered =
    cts::values::register_unit<cts::values::Unit::scoped_fetch>();
