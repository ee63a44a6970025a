#include "cts/kernel_table.hpp"

#include <stdexcept>
#include <vector>

#include "cts/case.hpp"

namespace cts {
namespace {

// Each group has the kernels of one function and type.
std::vector<std::span<const KernelEntry>>& groups() {
  static std::vector<std::span<const KernelEntry>> registered;
  return registered;
}

}  // namespace

void register_kernels(std::span<const KernelEntry> entries) { groups().push_back(entries); }

const KernelEntry& find_kernel(const KernelSpec& spec) {
  const KernelKey key = key_of(spec);
  for (const std::span<const KernelEntry> group : groups()) {
    const KernelSpec first = spec_of(group.front().key);
    if (first.api != spec.api || first.type != spec.type) continue;
    for (const KernelEntry& entry : group) {
      if (entry.key == key) return entry;
    }
  }
  throw std::logic_error("no product has a kernel for " + name_of(Case{spec}));
}

}  // namespace cts
