// What a topic needs to say which of its kernels were built.
//
// Each topic's kernel.hpp has a `template <KernelKey key> __global__` function whose name ends in
// "kernel", and names it in CTS_KERNELS. That gives register_keys<keys...>(), which instantiates
// kernels: the build calls it for all the keys, and --compiler for those that the tests need.
#pragma once

#include "common/call.hpp"
#include "cts/gpu/kernel_registry.hpp"

namespace cts {

using State = KernelEntry::State;

// The build's compiler launcher defines these macros when it has narrowed down a crash. Each file
// has its own list, hence the internal linkage.
namespace {

// What the compiler said as it crashed on this kernel; null if it did not.
constexpr const char* crash_on([[maybe_unused]] KernelKey key) {
#if defined(CTS_CRASHED_UNIT)
  return CTS_CRASH_CAUSES;
#elif defined(CTS_CRASHED_KERNELS)
  constexpr KernelKey crashed[] = {CTS_CRASHED_KERNELS};
  constexpr const char* causes[] = {CTS_CRASH_CAUSES};
  for (std::size_t i = 0; i < std::size(crashed); ++i) {
    if (crashed[i] == key) return causes[i];
  }
#endif
  return nullptr;
}

// `exists` says whether the toolchain has what the kernel calls.
[[maybe_unused]] constexpr State state_of(KernelKey key, bool exists) {
  if (!exists) return State::absent;
  return crash_on(key) != nullptr ? State::crashed_compiler : State::built;
}

}  // namespace

template <Api api, Type type>
inline constexpr bool has_function = Call<api>::template exists<Native<type>>();

// For a kernel whose key is a KernelSpec.
template <KernelKey key>
inline constexpr bool has_call =
    has_function<spec_of(key).api, spec_of(key).type> &&
    native_scope(info(spec_of(key).api).family, spec_of(key).scope) != no_such_scope;

}  // namespace cts

// `exists` can use `key`.
// NOLINTBEGIN(bugprone-macro-parentheses): a template's name takes none.
#define CTS_KERNELS(function, exists)                                                      \
  namespace {                                                                              \
  template <KernelKey key>                                                                 \
  constexpr State state = state_of(key, exists);                                           \
  template <KernelKey key>                                                                 \
  constexpr const char* crash = crash_on(key);                                             \
  template <KernelKey key, State = state<key>>                                             \
  constexpr void (*kernel)() = nullptr;                                                    \
  template <KernelKey key>                                                                 \
  constexpr auto kernel<key, State::built> = function<key>;                                \
  template <KernelKey... keys>                                                             \
  void register_keys(std::string_view topic) {                                             \
    static const KernelEntry entries[] = {                                                 \
        {keys, state<keys>, reinterpret_cast<const void*>(kernel<keys>), crash<keys>}...}; \
    register_kernels(topic, entries);                                                      \
  }                                                                                        \
  }
// NOLINTEND(bugprone-macro-parentheses)
