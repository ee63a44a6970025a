#include "matching.hpp"

#include <algorithm>
#include <tuple>

namespace cts::audit {
namespace {

using IrKind = IrOperation::Kind;
using Kind = Instruction::Kind;

bool performs(const Instruction& each, const IrOperation& operation) {
  constexpr std::pair<IrKind, Kind> pairs[] = {
      {IrKind::load, Kind::load},       {IrKind::store, Kind::store},
      {IrKind::update, Kind::atomic},   {IrKind::fence, Kind::fence},
      {IrKind::barrier, Kind::barrier}, {IrKind::transfer, Kind::transfer}};
  return std::ranges::count(pairs, std::pair(operation.kind, each.kind)) > 0;
}

// Older targets reach the stack through a buffer.
bool is_on_stack(const Instruction& each, const IrOperation& operation) {
  return each.is_access() &&
         (!each.space || (each.space == Space::buffer && operation.space != Space::buffer));
}

auto essence_of(const Demand& demand) {
  return std::tuple(demand.releases, demand.acquires, demand.is_seq_cst, demand.scope,
                    demand.one_address_space);
}

// One instruction has to do for both.
void merge_into(Demand& demand, const Demand& other) {
  demand.is_merged |= essence_of(demand) != essence_of(other);
  demand.releases |= other.releases;
  demand.acquires |= other.acquires;
  demand.scope = std::max(demand.scope, other.scope);
  demand.ir_block = 0;
}

class Matcher {
 public:
  Matcher(Listing& listing, const NumberedIr& ir, const NumberedFunction& function)
      : listing_(listing), ir_(ir), function_(function) {}

  std::set<unsigned> run(bool is_one_wave) {
    for (Instruction& each : listing_) match_by_number(each);
    for (Instruction& each : listing_) match_other_load(each);
    std::set<unsigned> lost;
    for (unsigned number = function_.first; number < function_.end; ++number) {
      const IrOperation& operation = ir_.operation(number);
      const bool is_needed = !is_one_wave || operation.kind != IrKind::barrier;
      if (operation.has_unknown_scope ||
          (operation.synchronizes() && is_needed && !found_.contains(number) &&
           !match_by_kind(number) && !match_with_twin(number))) {
        lost.insert(number);
      }
    }
    for (Instruction& each : listing_) {
      Demand& demand = each.demand;
      if (demand.one_address_space && each.in_shared()) demand.orders_global = false;
      if (is_one_wave &&
          (demand.scope == Scope::workgroup || (each.in_shared() && demand.is_atomic))) {
        demand.scope = std::min(demand.scope, Scope::wavefront);
      }
    }
    place_fences(listing_);
    return lost;
  }

 private:
  void match_by_number(Instruction& each) {
    const IrOperation& operation = ir_.operation(each.number);
    if (each.is_inline_assembly) return;
    if (is_on_stack(each, operation)) {
      if (operation.space == Space::generic) found_.insert(each.number);
    } else if (performs(each, operation)) {
      each.demand = operation.demand;
      found_.insert(each.number);
      performed_.insert(each.number);
    } else {
      // A load without a number may be one of constant memory.
      each.demand.is_ordered = each.is_access() && (each.in_shared() || each.kind != Kind::load);
    }
  }

  // A load may have become a scalar one, and an update that changes nothing a load. Beside the
  // operation's own instruction, such a load fetches an address or starts a loop.
  void match_other_load(Instruction& each) {
    const IrOperation& operation = ir_.operation(each.number);
    if (performed_.contains(each.number) || each.is_inline_assembly || is_on_stack(each, operation))
      return;
    if (each.kind == Kind::scalar_load && operation.kind == IrKind::load &&
        !operation.demand.is_atomic) {
      each.demand = operation.demand;
      found_.insert(each.number);
    } else if (each.kind == Kind::load && operation.kind == IrKind::update &&
               !has_nameless(operation)) {
      each.demand = operation.demand;
      each.demand.was_update = true;
      found_.insert(each.number);
    }
  }

  [[nodiscard]] static bool may_be(const Instruction& each, const IrOperation& operation) {
    const bool has_width = operation.kind == IrKind::load || operation.kind == IrKind::store;
    return each.number == 0 && !each.is_inline_assembly && performs(each, operation) &&
           !is_on_stack(each, operation) && (!has_width || each.width == operation.width) &&
           (operation.space == Space::generic ||
            each.in_shared() == (operation.space == Space::shared));
  }

  [[nodiscard]] bool has_nameless(const IrOperation& operation) const {
    return std::ranges::any_of(listing_,
                               [&](const Instruction& each) { return may_be(each, operation); });
  }

  // An instruction loses its number in a clause, or when the tails of two blocks are merged. It is
  // still known if all that it can have come from ask the same, or if it is the only one for them.
  bool match_by_kind(unsigned number) {
    const IrOperation& operation = ir_.operation(number);
    std::vector<Instruction*> candidates;
    for (Instruction& each : listing_) {
      if (may_be(each, operation)) candidates.push_back(&each);
    }
    if (candidates.empty() || operation.kind == IrKind::barrier) return !candidates.empty();
    Demand demand = operation.demand;
    std::vector<unsigned> rivals;
    for (unsigned rival = function_.first; rival < function_.end; ++rival) {
      const IrOperation& other = ir_.operation(rival);
      const auto fits = [&](const Instruction* each) { return may_be(*each, other); };
      if (found_.contains(rival) || std::ranges::none_of(candidates, fits)) continue;
      const bool differs = essence_of(other.demand) != essence_of(operation.demand);
      if (!other.demand.is_atomic || (differs && candidates.size() > 1)) return false;
      merge_into(demand, other.demand);
      rivals.push_back(rival);
    }
    for (Instruction* each : candidates) {
      each->demand = demand;
      each->number = number;
    }
    found_.insert(rivals.begin(), rivals.end());
    return true;
  }

  // The instruction of two merged atomics may also keep the number of one of them.
  bool match_with_twin(unsigned number) {
    const IrOperation& operation = ir_.operation(number);
    const auto is_twin = [&](const Instruction& each) {
      const IrOperation& other = ir_.operation(each.number);
      return each.demand.is_atomic && performs(each, operation) && other.width == operation.width &&
             other.address == operation.address &&
             other.demand.ir_block != operation.demand.ir_block;
    };
    if (operation.address.empty() || has_nameless(operation) ||
        std::ranges::count_if(listing_, is_twin) != 1)
      return false;
    merge_into(std::ranges::find_if(listing_, is_twin)->demand, operation.demand);
    return true;
  }

  Listing& listing_;
  const NumberedIr& ir_;
  const NumberedFunction& function_;
  std::set<unsigned> found_;
  std::set<unsigned> performed_;  // by an instruction of their own kind
};

}  // namespace

std::set<unsigned> match(Listing& listing, const NumberedIr& ir, const NumberedFunction& function,
                         bool is_one_wave) {
  return Matcher(listing, ir, function).run(is_one_wave);
}

}  // namespace cts::audit
