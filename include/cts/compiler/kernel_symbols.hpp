// Recognizes the mangled names of cts::TOPIC::NAME_kernel<key>.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cts/catalog/kernel_spec.hpp"

namespace cts {

struct KernelSymbol {
  KernelKey key;
  std::string_view name;  // within the text
};

// In IR, assembly or a code object.
std::vector<KernelSymbol> kernel_symbols_in(std::string_view text);

// What that kernel's symbol has in it, and no other's.
std::string mark_of(KernelKey key);

}  // namespace cts
