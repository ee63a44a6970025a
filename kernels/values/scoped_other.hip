// The scoped loads, stores, exchanges and compare-exchanges.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered =
    cts::values::register_unit<cts::values::Unit::scoped_other>();
