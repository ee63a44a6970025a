// How hipsim stops at a part of HIP that its own runtime lacks.
#pragma once

#include "basics.hpp"

namespace hipsim {

template <class... Parts>
[[noreturn]] void stop_at_unknown(const Parts&... parts) {
  stop(Limit(join("unknown ", parts..., "; try --runtime rocm, which uses AMD's HIP runtime")));
}

}  // namespace hipsim
