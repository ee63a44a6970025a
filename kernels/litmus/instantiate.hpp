// Instantiates and registers litmus kernels.
#pragma once

#include <utility>

#include "kernel.hpp"

namespace cts::litmus {
namespace {

template <class Element, std::size_t capacity>
struct List {
  Element items[capacity] = {};
  std::size_t size = 0;

  constexpr void add_once(const Element& element) {
    for (std::size_t index = 0; index < size; ++index) {
      if (items[index] == element) return;
    }
    items[size++] = element;
  }
};

constexpr auto keys_of(Through through, Scope scope, Space space) {
  List<Key, 64> keys;
  for_each_test(through, scope, [&](const Spec& test) {
    if (test.space != space) return;
    keys.add_once(key_of(test));
    keys.add_once(key_of(control_of(test)));
  });
  return keys;
}

constexpr auto all_throughs = [] {
  List<Through, api_count> throughs;
  for_each_through([&](Through through) { throughs.add_once(through); });
  return throughs;
}();

#ifdef CTS_CRASHED_UNIT  // from the build's compiler launcher
constexpr bool crashed_compiler = true;
#else
constexpr bool crashed_compiler = false;
#endif

template <Api api, Fence fence, Scope scope, Space space>
Kernel make_kernel() {
  using State = KernelEntry::State;
  static constexpr auto keys = keys_of({api, fence}, scope, space);
  Kernel kernel{{api, fence}, scope, space, State::absent, nullptr};
  if constexpr (keys.size > 0 && Call<api>::template exists<Word>() && has_fence(fence) &&
                native_scope(cts::info(api).family, scope) != no_such_scope) {
    kernel.state = crashed_compiler ? State::crashed_compiler : State::built;
    if constexpr (!crashed_compiler) {
      kernel.function = []<std::size_t... index>(std::index_sequence<index...>) {
        return litmus_kernel<space, keys.items[index]...>;
      }(std::make_index_sequence<keys.size>());
    }
  }
  return kernel;
}

template <Scope scope, Space space>
bool register_kernels() {
  []<std::size_t... index>(std::index_sequence<index...>) {
    static const Kernel kernels[] = {
        make_kernel<all_throughs.items[index].api, all_throughs.items[index].fence, scope,
                    space>()...};
    litmus::register_kernels(kernels);
  }(std::make_index_sequence<all_throughs.size>());
  return true;
}

template <Space space, Scope... scopes>
bool register_scopes() {
  return (register_kernels<scopes, space>() && ...);
}

}  // namespace
}  // namespace cts::litmus
