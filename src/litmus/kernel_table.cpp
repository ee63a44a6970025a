#include <stdexcept>
#include <vector>

#include "cases.hpp"
#include "cts/litmus/abi.hpp"

namespace cts::litmus {
namespace {

std::vector<std::span<const Kernel>>& files() {
  static std::vector<std::span<const Kernel>> registered;
  return registered;
}

}  // namespace

void register_kernels(std::span<const Kernel> kernels) { files().push_back(kernels); }

const Kernel& find_kernel(const Spec& test) {
  for (const std::span<const Kernel> file : files()) {
    for (const Kernel& kernel : file) {
      if (kernel.through != test.through) continue;
      if (kernel.scope == test.scope && kernel.space == test.space) return kernel;
    }
  }
  throw std::logic_error("there is no kernel for " + name_of(Case{test}));
}

}  // namespace cts::litmus
