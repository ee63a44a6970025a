// Instantiates and registers litmus kernels.
#pragma once

#include <utility>

#include "common/registration.hpp"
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

constexpr auto keys_of(Primitive primitive, Scope scope, Space space) {
  List<Key, 64> keys;
  for_each_test(primitive, scope, [&](const Spec& test) {
    if (test.space != space) return;
    keys.add_once(key_of(test));
    keys.add_once(key_of(control_of(test)));
  });
  return keys;
}

constexpr auto all_primitives = [] {
  List<Primitive, api_count> primitives;
  for_each_primitive([&](Primitive primitive) { primitives.add_once(primitive); });
  return primitives;
}();

template <Api api, Fence fence, Scope scope, Space space>
KernelEntry make_kernel() {
  static constexpr auto keys = keys_of({api, fence}, scope, space);
  KernelEntry kernel{kernel_key({.primitive = {api, fence}, .scope = scope, .space = space}),
                     State::absent, nullptr};
  if constexpr (keys.size > 0 && Call<api>::template exists<Word>() && has_fence(fence) &&
                native_scope(cts::info(api).family, scope) != no_such_scope) {
    kernel.state = unit_crashed_compiler ? State::crashed_compiler : State::built;
    if constexpr (!unit_crashed_compiler) {
      kernel.function = []<std::size_t... index>(std::index_sequence<index...>) {
        return reinterpret_cast<const void*>(&litmus_kernel<space, keys.items[index]...>);
      }(std::make_index_sequence<keys.size>());
    }
  }
  return kernel;
}

template <Scope scope, Space space>
bool register_scope() {
  []<std::size_t... index>(std::index_sequence<index...>) {
    static const KernelEntry kernels[] = {
        make_kernel<all_primitives.items[index].api, all_primitives.items[index].fence, scope,
                    space>()...};
    register_kernels("litmus", kernels);
  }(std::make_index_sequence<all_primitives.size>());
  return true;
}

template <Space space, Scope... scopes>
bool register_scopes() {
  return (register_scope<scopes, space>() && ...);
}

}  // namespace
}  // namespace cts::litmus
