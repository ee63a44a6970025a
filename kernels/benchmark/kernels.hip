// Instantiates and registers the benchmarks' kernels.
#include <utility>

#include "kernel.hpp"

namespace cts::benchmark {
namespace {

struct Keys {
  KernelKey keys[512] = {};
  std::size_t size = 0;
};

constexpr Keys all = [] {
  Keys list;
  for (const Api api : timed_apis) {
    for (std::size_t type = 0; type < type_table.size(); ++type) {
      if (!is_timed(api, static_cast<Type>(type))) continue;
      for_each_setting(api, static_cast<Type>(type),
                       [&](const KernelSpec& spec) { list.keys[list.size++] = key_of(spec); });
    }
  }
  return list;
}();

[[maybe_unused]] const bool registered = []<std::size_t... index>(std::index_sequence<index...>) {
  register_keys<all.keys[index]...>("benchmark");
  return true;
}(std::make_index_sequence<all.size>());

}  // namespace
}  // namespace cts::benchmark
