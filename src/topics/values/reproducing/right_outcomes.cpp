#include "right_outcomes.hpp"

#include <algorithm>
#include <numeric>

#include "cts/catalog/numbers.hpp"
#include "topics/values/oracle/checks.hpp"
#include "topics/values/oracle/float_results.hpp"
#include "topics/values/planning/semantics.hpp"

namespace cts::values {
namespace {

// Lists the endings of one element of one cell. All else in them is zero.
class ElementEndings {
 public:
  ElementEndings(const Plan& plan, std::size_t cell, unsigned element,
                 const std::optional<FloatRules>& rules)
      : plan_(plan),
        cell_(plan.cells[cell]),
        index_(cell),
        format_(info(plan.kernel.type).format),
        element_(element),
        rules_(rules),
        order_(cell_.member_count) {
    std::iota(order_.begin(), order_.end(), cell_.first_member);
    const Ending zeros{std::vector<Bits>(plan.cells.size()),
                       std::vector<Result>(plan.members.size())};
    do {
      if (keeps_program_order()) extend(zeros, 0, part(cell_.initial));
    } while (std::ranges::next_permutation(order_).found);
  }

  RightOutcomes found;

 private:
  [[nodiscard]] Bits part(Bits value) const { return element_of(format_, value, element_); }
  [[nodiscard]] Bits placed(Bits value) const { return value << element_ * format_.width; }
  [[nodiscard]] const Step& step(std::size_t turn) const {
    return plan_.steps[plan_.members[order_[turn]]];
  }

  [[nodiscard]] bool keeps_program_order() const {
    for (std::size_t later = 0; later < order_.size(); ++later) {
      for (std::size_t turn = 0; turn < later; ++turn) {
        if (order_[turn] > order_[later] &&
            same_thread(plan_.layout, plan_.members[order_[turn]], plan_.members[order_[later]])) {
          return false;
        }
      }
    }
    return true;
  }

  // What the cell may hold after that turn.
  std::vector<Bits> values_after(std::size_t turn, Bits held) {
    if (!rules_) return {part(value_after(plan_.kernel, step(turn), placed(held)))};
    std::vector<Bits> operands;
    for (std::size_t i = 0; i <= turn; ++i) operands.push_back(part(step(i).operand));
    std::vector<Bits> values;
    for (const AllowedValue& allowed : allowed_values(*rules_, part(cell_.initial), operands)) {
      values.push_back(allowed.value);
      found.any_nan |= allowed.any_nan;
    }
    return values;
  }

  void extend(Ending ending, std::size_t turn, Bits held) {
    if (turn == order_.size()) {
      ending.cells[index_] = placed(held);
      found.endings.push_back(std::move(ending));
      return;
    }
    const ApiInfo& api = info(plan_.kernel.api);
    Result& result = ending.results[order_[turn]];
    for (const Bits next : values_after(turn, held)) {
      result = {placed(api.returns == Returns::new_value ? next : held),
                api.returns_flag() && held == step(turn).expected};
      extend(ending, turn + 1, next);
    }
    if (!plan_.kernel.weak || result.flag == 0) return;
    result.flag = 0;
    extend(ending, turn + 1, held);
  }

  const Plan& plan_;
  const Cell& cell_;
  std::size_t index_;
  Format format_;
  unsigned element_;
  const std::optional<FloatRules>& rules_;
  std::vector<std::size_t> order_;  // indices of members
};

Ending merged(Ending left, const Ending& right) {
  for (std::size_t i = 0; i < left.cells.size(); ++i) left.cells[i] |= right.cells[i];
  for (std::size_t i = 0; i < left.results.size(); ++i) {
    left.results[i].value |= right.results[i].value;
    left.results[i].flag |= right.results[i].flag;
  }
  return left;
}

}  // namespace

RightOutcomes right_outcomes(const Plan& plan, bool edge_values, bool may_flush_denormals) {
  const TypeInfo& type = info(plan.kernel.type);
  const Operation operation = info(plan.kernel.api).operation;
  std::optional<FloatRules> rules;
  if (edge_values && type.format.is_float() && info(operation).computes()) {
    rules = {operation, type.format, may_flush_denormals};
  }
  RightOutcomes all{
      {{std::vector<Bits>(plan.cells.size()), std::vector<Result>(plan.members.size())}}};
  for (std::size_t cell = 0; cell < plan.cells.size(); ++cell) {
    for (unsigned element = 0; element < type.elements; ++element) {
      const RightOutcomes own = ElementEndings(plan, cell, element, rules).found;
      std::vector<Ending> product;
      for (const Ending& others : all.endings) {
        for (const Ending& ending : own.endings) product.push_back(merged(others, ending));
      }
      all = {std::move(product), all.any_nan || own.any_nan};
    }
  }
  return all;
}

}  // namespace cts::values
