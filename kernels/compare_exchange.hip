// Strong compare-exchange.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered = cts::register_unit<cts::Unit::compare_exchange>();
