// 8- and 16-bit integers. Old compilers crash on these, and the whole file is then compiled again.
#include "instantiate.hpp"

[[maybe_unused]] static const bool registered =
    cts::values::register_unit<cts::values::Unit::subword>();
