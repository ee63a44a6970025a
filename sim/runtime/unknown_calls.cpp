// Keeps the real runtime, which knows nothing of the simulated devices, from answering a call.
// Every function that it exports gets a weak definition here, which hipsim's own ones replace.
#include "basics.hpp"

#define HIPSIM_CALL(name)                                            \
  extern "C" [[gnu::weak, gnu::visibility("default")]] void name() { \
    hipsim::stop(hipsim::Limit("unknown HIP call " #name));          \
  }

#include "hip_calls.inc"
