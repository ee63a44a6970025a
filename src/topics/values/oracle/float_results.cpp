#include "float_results.hpp"

#include <algorithm>

#include "cts/catalog/numbers.hpp"
#include "topics/values/planning/semantics.hpp"

namespace cts::values {
namespace {

using Values = std::vector<AllowedValue>;

void allow(Values& values, AllowedValue candidate) {
  const auto covers = [&](const AllowedValue& known) {
    return known.value == candidate.value && (known.liberties & ~candidate.liberties) == 0;
  };
  if (std::ranges::none_of(values, covers)) values.push_back(candidate);
}

// Sources: PTX's atom.add.f32 flushes in global memory (llvm-project PR 200732); HIP documents the
// same of its unsafe functions; and AMD's ISA guides let a minimum or maximum follow a mode.
// LLVM's AMDGPU back end applies the permission to flush only to float (llvm-project PR 217587).
Values flushed_or_not(const FloatRules& rules, AllowedValue allowed) {
  if (!rules.may_flush_denormals || !is_denormal(rules.format, allowed.value)) return {allowed};
  return {allowed, {allowed.value & rules.format.top_bit(), allowed.liberties | flushes_denormals}};
}

// Sources: LLVM's reference gives atomicrmw fmin and fmax the meaning of minnum and maxnum, which
// skip a quiet NaN and need not order zeros. HIP's wrappers compare with < and so keep a NaN.
Values extremes(const FloatRules& rules, Bits old, Bits operand) {
  const Format format = rules.format;
  if (is_nan(format, operand)) return {{old}};
  if (is_nan(format, old)) return {{operand}, {old, keeps_nan}};
  const Bits winner = info(rules.operation).reference(format, old, operand, 0);
  const Bits loser = winner ^ old ^ operand;
  const Bits larger = std::max(magnitude(format, old), magnitude(format, operand));
  if (larger == 0) return {{winner}, {loser, picks_either_zero}};
  if (larger < format.smallest_normal() && rules.may_flush_denormals) {
    return {{winner}, {loser, flushes_denormals}};
  }
  return {{winner}};
}

// Source for sums: IEEE 754 addition, rounded to nearest, ties to even.
void allow_results(Values& values, const FloatRules& rules, const Values& olds,
                   AllowedValue operand) {
  const auto allow_result = [&](AllowedValue old, AllowedValue other) {
    const Values results =
        info(rules.operation).kind == OperationInfo::min_max
            ? extremes(rules, old.value, other.value)
            : Values{{info(rules.operation).reference(rules.format, old.value, other.value, 0)}};
    for (AllowedValue result : results) {
      result.liberties |= old.liberties | other.liberties;
      result.any_nan = is_nan(rules.format, result.value);
      for (const AllowedValue& stored : flushed_or_not(rules, result)) allow(values, stored);
    }
  };
  for (const AllowedValue& held : olds) {
    for (const AllowedValue& old : flushed_or_not(rules, held)) {
      for (const AllowedValue& other : flushed_or_not(rules, operand)) allow_result(old, other);
    }
  }
}

// Source: LLVM's atomic optimizer adds up a wave's operands before it touches memory, and
// multiplies a uniform one by the number of lanes, which is disputed (llvm-project issue 223608).
// Of up to three operands, a wave's scan adds the last two first, or the first two.
std::vector<Bits> wave_totals(Format format, std::span<const Bits> operands) {
  const auto add = [&](Bits left, Bits right) {
    return info(Operation::add).reference(format, left, right, 0);
  };
  if (operands.size() == 2) return {add(operands[0], operands[1])};
  return {add(add(operands[0], operands[1]), operands[2]),
          add(operands[0], add(operands[1], operands[2]))};
}

}  // namespace

std::string describe_liberties(unsigned liberties) {
  constexpr std::pair<Liberty, const char*> notes[] = {
      {regroups, "a wave's operands were added up first, which changed a sum"},
      {flushes_denormals, "denormals were flushed to zero"},
      {picks_either_zero, "-0 and +0 counted as equal"},
      {keeps_nan, "a NaN in memory stayed there"},
  };
  std::string text;
  for (const auto& [liberty, note] : notes) {
    if ((liberties & liberty) != 0) text.append(text.empty() ? "" : "; ").append(note);
  }
  return text;
}

std::vector<AllowedValue> allowed_values(const FloatRules& rules, Bits initial,
                                         std::span<const Bits> operands) {
  if (operands.empty()) return {{initial}};
  Values values;
  allow_results(values, rules, allowed_values(rules, initial, operands.first(operands.size() - 1)),
                {operands.back()});
  if (operands.size() > 1 && info(rules.operation).kind == OperationInfo::arithmetic) {
    for (const Bits total : wave_totals(rules.format, operands)) {
      allow_results(values, rules, {{initial}}, {total, regroups});
      // HIP's atomicSub adds the negated operands, and those cancel to +0 as well.
      if (total == 0 && rules.operation == Operation::sub) {
        allow_results(values, rules, {{initial}}, {rules.format.top_bit(), regroups});
      }
    }
  }
  return values;
}

}  // namespace cts::values
