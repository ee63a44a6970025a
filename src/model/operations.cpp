#include "cts/operations.hpp"

#include "cts/numbers.hpp"
#include "recipes.hpp"

namespace cts {
namespace {

Bits keep(Format, Bits old, Bits, Bits) { return old; }
Bits replace(Format, Bits, Bits operand, Bits) { return operand; }
Bits bit_and(Format, Bits old, Bits operand, Bits) { return old & operand; }
Bits bit_or(Format, Bits old, Bits operand, Bits) { return old | operand; }
Bits bit_xor(Format, Bits old, Bits operand, Bits) { return old ^ operand; }
Bits bit_nand(Format format, Bits old, Bits operand, Bits) {
  return ~(old & operand) & format.mask();
}

Bits replace_if_equal(Format, Bits old, Bits operand, Bits expected) {
  return old == expected ? operand : old;
}

Bits add(Format format, Bits old, Bits operand, Bits) {
  if (!format.is_float()) return (old + operand) & format.mask();
  return from_double(format, to_double(format, old) + to_double(format, operand));
}

Bits subtract(Format format, Bits old, Bits operand, Bits) {
  return add(format, old, format.is_float() ? operand ^ format.top_bit() : -operand, 0);
}

Bits minimum(Format format, Bits old, Bits operand, Bits) {
  return rank_of(format, operand) < rank_of(format, old) ? operand : old;
}

Bits maximum(Format format, Bits old, Bits operand, Bits) {
  return rank_of(format, operand) > rank_of(format, old) ? operand : old;
}

// These two compare as unsigned whatever the type.
Bits increment(Format, Bits old, Bits limit, Bits) { return old >= limit ? 0 : old + 1; }
Bits decrement(Format, Bits old, Bits limit, Bits) {
  return old == 0 || old > limit ? limit : old - 1;
}

// In the order of Operation.
constexpr OperationInfo operation_table[] = {
    {"load", keep, recipes::loads_and_stores, false},
    {"store", replace, recipes::loads_and_stores, false},
    {"exchange", replace, recipes::replacements, false},
    {"compare-exchange", replace_if_equal, recipes::hits_and_misses, false},
    {"add", add, recipes::exact_sums, true},
    {"subtract", subtract, recipes::exact_sums, true},
    {"and", bit_and, recipes::bits_to_clear, true},
    {"or", bit_or, recipes::bits_to_set, true},
    {"xor", bit_xor, recipes::any_values, true},
    {"nand", bit_nand, recipes::nand_masks, false},
    {"minimum", minimum, recipes::falling, true},
    {"maximum", maximum, recipes::rising, true},
    {"increment", increment, recipes::increment_limits, false},
    {"decrement", decrement, recipes::decrement_limits, false},
};

}  // namespace

const OperationInfo& info(Operation operation) {
  return operation_table[static_cast<std::size_t>(operation)];
}

Bits value_after(const KernelSpec& kernel, const Step& step, Bits old) {
  const ApiInfo& api = info(kernel.api);
  if (api.is_load_or_store()) return (step.flags & Step::stores) != 0 ? step.operand : old;
  const auto reference = info(api.operation).reference;
  const Format format = info(kernel.type).format;
  if (info(kernel.type).elements == 1) return reference(format, old, step.operand, step.expected);
  const auto half = [&](unsigned element) {
    return reference(format, element_of(format, old, element),
                     element_of(format, step.operand, element), 0);
  };
  return half(0) | half(1) << format.width;
}

bool records_result(const KernelSpec& kernel, const Step& step) {
  if ((step.flags & Step::active) == 0 || (step.flags & Step::stores) != 0) return false;
  return !kernel.discards;
}

Result result_of(const KernelSpec& kernel, const Step& step, Bits old) {
  if (!records_result(kernel, step)) return untouched_result;
  const ApiInfo& api = info(kernel.api);
  return {api.returns == Returns::new_value ? value_after(kernel, step, old) : old,
          api.returns_flag() && old == step.expected};
}

}  // namespace cts
