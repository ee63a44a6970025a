// Judges float arithmetic on special values, by trying every order of a cell's few operations.
#include <algorithm>
#include <bit>

#include "checks.hpp"
#include "cts/catalog/numbers.hpp"
#include "float_results.hpp"
#include "oracle.hpp"

namespace cts::values {
namespace {

// Those that a result has to take; nothing if none would make it right.
using Liberties = std::optional<unsigned>;

Liberties fewest(Liberties left, Liberties right) {
  if (!left || !right) return left ? left : right;
  return std::popcount(*right) < std::popcount(*left) ? right : left;
}

Liberties both(Liberties left, Liberties right) {
  return left && right ? Liberties(*left | *right) : std::nullopt;
}

class ElementJudge {
 public:
  ElementJudge(const CellView& view, const FloatRules& rules, unsigned element)
      : view_(view), rules_(rules), element_(element) {}

  Liberties best_order(bool with_returns) const {
    std::vector<Slot> order(view_.members.begin(), view_.members.end());
    Liberties best;
    do {
      best = fewest(best, try_order(order, with_returns));
    } while (best != 0U && std::ranges::next_permutation(order).found);
    return best;
  }

  // What the cell and its first lane give if the lanes run in order and take no liberty.
  std::string expectation() const {
    const std::vector<Bits> operands = operands_of(view_.members);
    const auto strict = [&](std::size_t count) {
      return describe(rules_.format, allowed(std::span(operands).first(count)).front().value);
    };
    return "in lane order, the first would return " + strict(returns_new() ? 1 : 0) +
           " and the cell end on " + strict(operands.size());
  }

 private:
  Bits part(Bits value) const { return element_of(rules_.format, value, element_); }
  bool returns_new() const { return info(view_.plan.kernel.api).returns == Returns::new_value; }

  std::vector<Bits> operands_of(std::span<const Slot> order) const {
    std::vector<Bits> operands;
    for (const Slot slot : order) operands.push_back(part(view_.plan.steps[slot].operand));
    return operands;
  }

  std::vector<AllowedValue> allowed(std::span<const Bits> operands) const {
    return allowed_values(rules_, part(view_.cell.initial), operands);
  }

  Liberties match(Bits observed, std::span<const Bits> operands) const {
    Liberties best;
    for (const AllowedValue& value : allowed(operands)) {
      if (value.any_nan ? is_nan(rules_.format, part(observed)) : value.value == part(observed)) {
        best = fewest(best, value.liberties);
      }
    }
    return best;
  }

  Liberties try_order(std::span<const Slot> order, bool with_returns) const {
    const std::vector<Bits> operands = operands_of(order);
    Liberties taken = match(view_.final, operands);
    for (std::size_t index = 0; with_returns && taken && index < order.size(); ++index) {
      taken = both(taken, match(view_.seen.results[order[index]].value,
                                std::span(operands).first(index + (returns_new() ? 1 : 0))));
    }
    return taken;
  }

  const CellView& view_;
  const FloatRules& rules_;
  unsigned element_;
};

std::string tell_story(const CellView& view, const ElementJudge& judge) {
  std::string story = view.describe_cell();
  for (const Slot slot : view.members) story += "; " + view.describe_step(slot);
  return story + "; it ended on " + view.describe(view.final) + "; " + judge.expectation();
}

}  // namespace

Outcome judge_edge_values(const Plan& plan, const Observation& seen, bool may_flush_denormals) {
  const TypeInfo& type = info(plan.kernel.type);
  const FloatRules rules{info(plan.kernel.api).operation, type.format, may_flush_denormals};
  if (!type.format.is_float() || !info(rules.operation).computes()) {
    return judge(plan, seen);
  }
  if (auto failure = check_footprint(plan, seen)) return *failure;

  unsigned liberties = 0;
  Complaint wrong_return;
  for (const Cell& cell : plan.cells) {
    const CellView view{plan, seen, cell};
    for (unsigned element = 0; element < type.elements; ++element) {
      const ElementJudge judge(view, rules, element);
      if (const Liberties taken = judge.best_order(!plan.kernel.discards)) {
        liberties |= *taken;
      } else if (!judge.best_order(false)) {
        return failed(FailureKind::wrong_final, tell_story(view, judge));
      } else if (!wrong_return) {
        wrong_return = tell_story(view, judge);
      }
    }
  }
  if (wrong_return) return failed(FailureKind::wrong_return, *wrong_return);
  if (liberties == 0) return passed(plan.members.size());
  return passed(plan.members.size(), Reason::unspecified, describe_liberties(liberties));
}

}  // namespace cts::values
