// 16-bit floats and pairs of them.
#define CTS_WITH_HALF_TYPES
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered =
    cts::values::register_unit<cts::values::Unit::half>();
