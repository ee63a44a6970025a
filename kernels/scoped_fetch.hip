// The scoped builtins that compute a new value.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered = cts::register_unit<cts::Unit::scoped_fetch>();
