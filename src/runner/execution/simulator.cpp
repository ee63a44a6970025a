#include "cts/runner/simulator.hpp"

#include <dlfcn.h>

namespace cts {
namespace {

template <class Function>
Function* find(const char* symbol) noexcept {
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, symbol));
}

// At the start, since a signal handler must not look a symbol up.
const auto restart = find<void(std::uint64_t)>("hipsim_restart");
const auto limit_reached = find<const char*()>("hipsim_limit_reached");

}  // namespace

std::unique_lock<std::mutex> take_simulator(std::uint64_t seed) {
  if (restart == nullptr) return {};
  static std::mutex simulator;
  std::unique_lock lock(simulator);
  restart(seed);
  return lock;
}

const char* simulator_limit() { return limit_reached != nullptr ? limit_reached() : nullptr; }

}  // namespace cts
