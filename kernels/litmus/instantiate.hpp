// Instantiates and registers litmus kernels.
#pragma once

#include <utility>

#include "kernel.hpp"

namespace cts::litmus {
namespace {

constexpr auto all_primitives = [] {
  List<Primitive, built_in_count> primitives;
  for_each_primitive([&](Primitive primitive) { primitives.add_once(primitive); });
  return primitives;
}();

template <Scope scope, Space space>
bool register_scope() {
  []<std::size_t... index>(std::index_sequence<index...>) {
    register_keys<kernel_key(
        {.primitive = all_primitives.items[index], .scope = scope, .space = space})...>("litmus");
  }(std::make_index_sequence<all_primitives.size>());
  return true;
}

template <Space space, Scope... scopes>
bool register_scopes() {
  return (register_scope<scopes, space>() && ...);
}

}  // namespace
}  // namespace cts::litmus
