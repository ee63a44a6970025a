// Where only a sample of a function's kernels is built, each group of similar types has them all.
// The types left out are not equivalent: the atomic optimizer rewrites narrow atomics too, and with
// clang 22 a 64-bit scoped builtin first tests whether a generic pointer points into the stack.
#include <catch2/catch_test_macros.hpp>
#include <map>
#include <set>
#include <tuple>

#include "cts/abi/value_kernels.hpp"
#include "serial_machine.hpp"

namespace cts::values {
namespace {

TEST_CASE("Each function has every space, shape and use of its result, on each group of types") {
  using Group = std::tuple<Api, unsigned, bool>;
  std::map<Group, std::set<std::tuple<Space, Shape, bool>>> found;
  for (const KernelSpec& plain : testing::plain_kernels()) {
    const TypeInfo& type = info(plain.type);
    if (type.elements > 1) continue;
    const bool shares = products::is_sampled(plain) || types::floats.contains(plain.type);
    const unsigned width = shares ? 0 : type.format.width;
    const bool is_float = type.format.is_float() && info(plain.api).family != Family::gnu;
    for_each_kernel(Product::shapes, plain.api, plain.type, [&](const KernelSpec& kernel) {
      found[{plain.api, width, is_float}].emplace(kernel.space, kernel.shape, kernel.discards);
    });
  }
  CHECK(found.contains({Api::api___scoped_atomic_fetch_add, 0, false}));
  for (const auto& [group, kernels] : found) {
    const ApiInfo& api = info(std::get<0>(group));
    INFO(api.name << ", width " << std::get<1>(group));
    const std::size_t uses = api.is_load_or_store() || api.returns == Returns::nothing ? 1 : 2;
    CHECK(kernels.size() == std::size(all_spaces) * std::size(all_shapes) * uses);
  }
}

}  // namespace
}  // namespace cts::values
