// Reads kernel keys, and describes those that every release's atomic optimizer must scan: a
// uniform address with an operand for each lane, as the lane-mask cases use.
#include <iostream>

#include "cts/catalog/kernel_spec.hpp"

namespace {

using namespace cts;

bool is_scanned(Operation operation) {
  switch (operation) {
    case Operation::add:
    case Operation::sub:
    case Operation::bit_and:
    case Operation::bit_or:
    case Operation::bit_xor:
    case Operation::min:
    case Operation::max: return true;
    default: return false;
  }
}

bool is_scanned(const KernelSpec& spec) {
  return spec.shape == Shape::uniform_address && spec.space != Space::generic &&
         (spec.type == Type::i32 || spec.type == Type::u32) && is_scanned(info(spec.api).operation);
}

}  // namespace

int main() {
  for (KernelKey key = 0; std::cin >> key;) {
    const KernelSpec spec = spec_of(key);
    if (!is_scanned(spec)) continue;
    std::cout << key << '\t' << static_cast<int>(info(spec.api).operation) << '\t'
              << (spec.space == Space::shared ? "shared" : "global") << '\t' << info(spec.api).name
              << " on " << info(spec.type).name << '\n';
  }
}
