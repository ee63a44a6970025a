#include "cts/compiler/kernel_symbols.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "cts/text.hpp"

namespace cts {
namespace {

constexpr std::string_view opening = "_ZN3cts";
constexpr std::string_view before_key = "_kernelILm";

bool is_in_name(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

}  // namespace

std::vector<KernelSymbol> kernel_symbols_in(std::string_view text) {
  std::vector<KernelSymbol> symbols;
  for (std::size_t start = 0; (start = text.find(opening)) != text.npos;) {
    text.remove_prefix(start);
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, is_in_name));
    text.remove_prefix(name.size());
    const std::size_t end =
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", opening.size());
    if (end == name.npos || !name.substr(end).starts_with(before_key)) continue;
    KernelKey key = 0;
    std::from_chars(name.data() + end + before_key.size(), name.data() + name.size(), key);
    symbols.push_back({key, name});
  }
  return symbols;
}

std::string mark_of(KernelKey key) { return concat(before_key, key, 'E'); }

}  // namespace cts
