#include "register.hpp"

namespace cts::programs {
namespace {

const Scenario scenario{
    "Each builtin that takes a pointer, bool, an enum, a small struct, _Float16 or __bf16 gives "
    "right results with it, in generated kernels. HIP's builtins count a pointer's addend in "
    "elements, and GCC's and the scoped ones in bytes.",
    "https://gcc.gnu.org/onlinedocs/gcc/_005f_005fatomic-Builtins.html"};

[[maybe_unused]] const bool registered = [] {
  for (const TypeRow& type : other_types) {
    Theme theme{Kind::context, {}};
    for (const ApiInfo& api : api_table) {
      if (api.family == Family::amdgcn || !type.is_taken_by(api)) continue;
      theme.pins.push_back({{"function", api.name}, {"type", type.name}});
      // With one operand for all threads, an operator on bool might never carry.
      if (type.is_bool() && api.is_operator()) theme.pins.back().emplace_back("operand", "loaded");
      // The front end writes the loop of an increment itself.
      if (api.is_operator() && api.fixed_operand())
        theme.pins.back().emplace_back("sharing", "by-lane");
    }
    if (theme.pins.empty()) continue;
    register_programs(concat("Contexts_On - ", type.name), "[atomics][generated]", theme,
                      {.quick = 4, .standard = 12, .full = 256});
  }
  return true;
}();

}  // namespace
}  // namespace cts::programs
