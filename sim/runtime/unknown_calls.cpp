// Keeps the real runtime, which knows nothing of the simulated devices, from answering a call.
// Every function that it exports gets a weak definition here, which hipsim's own ones replace.
#include "runtime/unknown_calls.hpp"

#define HIPSIM_CALL(name)                                            \
  extern "C" [[gnu::weak, gnu::visibility("default")]] void name() { \
    hipsim::stop_at_unknown<const char*>("HIP call " #name);         \
  }

#include "hip_calls.inc"
