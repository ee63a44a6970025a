// The scoped loads, stores, exchanges and compare-exchanges.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered = cts::register_unit<cts::Unit::scoped_other>();
