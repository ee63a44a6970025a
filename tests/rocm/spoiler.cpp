// Preloaded before AMD's runtime, this spoils the one behaviour that $SPOIL names.
#include <dlfcn.h>
#include <hsa/hsa.h>

#include <cstdlib>
#include <string_view>

#include <hip/hip_runtime_api.h>

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace {

bool spoils(std::string_view behaviour) {
  const char* const chosen = std::getenv("SPOIL");
  return chosen != nullptr && chosen == behaviour;
}

}  // namespace

hipError_t hipMemcpy(void* dst, const void* src, size_t sizeBytes, hipMemcpyKind kind) {
  const bool is_short = spoils("short-copy") && sizeBytes > 1;
  return REAL(hipMemcpy)(dst, src, sizeBytes - (is_short ? 1 : 0), kind);
}

// Every one of HIP's synchronizations ends in this wait.
hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t signal, hsa_signal_condition_t condition,
                                             hsa_signal_value_t compare_value,
                                             uint64_t timeout_hint,
                                             hsa_wait_state_t wait_state_hint) {
  if (spoils("early-synchronize")) return 0;
  return REAL(hsa_signal_wait_scacquire)(signal, condition, compare_value, timeout_hint,
                                         wait_state_hint);
}

hipError_t hipHostMalloc(void** ptr, size_t size, unsigned flags) {
  if (spoils("incoherent-memory"))
    flags = (flags & ~hipHostMallocCoherent) | hipHostMallocNonCoherent;
  // The name also has a template.
  using Allocate = hipError_t (*)(void**, size_t, unsigned);
  return reinterpret_cast<Allocate>(dlsym(RTLD_NEXT, "hipHostMalloc"))(ptr, size, flags);
}
