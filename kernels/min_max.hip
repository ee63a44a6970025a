// Minimum and maximum.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered = cts::register_unit<cts::Unit::min_max>();
