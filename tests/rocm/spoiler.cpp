// Preloaded before AMD's runtime, this spoils the one behaviour that $SPOIL names.
#include <dlfcn.h>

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

hipError_t hipDeviceSynchronize() {
  return spoils("early-synchronize") ? hipSuccess : REAL(hipDeviceSynchronize)();
}

hipError_t hipHostMalloc(void** ptr, size_t size, unsigned flags) {
  if (spoils("incoherent-memory"))
    flags = (flags & ~hipHostMallocCoherent) | hipHostMallocNonCoherent;
  // The name also has a template.
  using Allocate = hipError_t (*)(void**, size_t, unsigned);
  return reinterpret_cast<Allocate>(dlsym(RTLD_NEXT, "hipHostMalloc"))(ptr, size, flags);
}
