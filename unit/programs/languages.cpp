#include "register.hpp"

namespace cts::programs {
namespace {

const Scenario scenario{
    "The atomics that have no value tests of their own give right results in generated kernels: "
    "the operators of _Atomic types, the C11, OpenCL and __sync builtins, __atomic_test_and_set, "
    "and IEEE 754's minima and maxima. So do the builtins on a buffer fat pointer.",
    "https://clang.llvm.org/docs/LanguageExtensions.html#c11-atomic-builtins"};

// Most are another spelling of a function that has value tests, and the lowering checks show that
// for every type. The others have arithmetic of their own, which is tried on every type here.
void add_pins(const ApiInfo& api, Theme& theme) {
  const bool has_own_arithmetic =
      info(api.operation).kind >= OperationInfo::scaling || api.is_operator();
  if (!has_own_arithmetic) return theme.pins.push_back({{"function", api.name}, {"use", "whole"}});
  for (const TypeRow& type : cell_types) {
    if (!type.spelling.empty() || !type.is_taken_by(api)) continue;  // other_types.cpp has those
    theme.pins.push_back(
        {{"function", api.name}, {"type", type.name}, {"use", "whole"}, {"operand-type", "none"}});
    if (api.fixed_operand()) theme.pins.back().emplace_back("sharing", "by-lane");
  }
  if (!api.is_operator() || moves(api) || api.fixed_operand()) return;
  theme.pins.push_back({{"function", api.name}, {"type", "int"}, {"operand-type", "long long"}});
  if (!api.takes(Type::f64)) return;
  theme.pins.push_back({{"function", api.name}, {"type", "float"}, {"operand-type", "long long"}});
  theme.pins.push_back(
      {{"function", api.name}, {"type", "int"}, {"operand-type", "double"}, {"operand", "loaded"}});
}

[[maybe_unused]] const bool registered = [] {
  for (const auto& [family, name] : {std::pair{Family::c11, "C11"},
                                     {Family::opencl, "OpenCL"},
                                     {Family::sync, "Sync"},
                                     {Family::gnu, "Gnu"},
                                     {Family::scoped, "Scoped"}}) {
    Theme theme{Kind::context, {}};
    for (const ApiInfo& api : api_table) {
      if (api.family == family && !api.is_built_in()) add_pins(api, theme);
    }
    register_programs(concat("Contexts_Of_Family - ", name),
                      concat("[atomics][generated][", tag_of(family), ']'), theme,
                      {.quick = 3, .standard = 12, .full = 400});
  }
  Theme buffers{Kind::context, {}};
  for (const ApiInfo& api : api_table) {
    if (api.reaches(Space::buffer))
      buffers.pins.push_back({{"function", api.name}, {"space", "buffer"}, {"use", "whole"}});
  }
  register_programs("Contexts_Through_Buffers", "[atomics][generated]", buffers,
                    {.quick = 4, .standard = 12, .full = 800});
  return true;
}();

}  // namespace
}  // namespace cts::programs
