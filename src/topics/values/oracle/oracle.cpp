#include "oracle.hpp"

#include "checks.hpp"
#include "cts/text.hpp"
#include "topics/values/planning/semantics.hpp"
#include "trail.hpp"

namespace cts::values {
namespace {

// Checks that the values which read-modify-write operations returned fit a serial order.
class ReturnChecker {
 public:
  Complaint check(const CellView& view) {
    if (auto complaint = collect_edges(view)) return complaint;
    if (is_private(view)) return check_program_order(view);
    const TypeInfo& type = info(view.plan.kernel.type);
    if (type.elements == 1) return check_trail(view, edges_, view.cell.initial, view.final);
    for (unsigned element = 0; element < type.elements; ++element) {
      const auto part = [&](Bits value) { return value & type.format.mask() << 16 * element; };
      std::vector<Edge> edges;
      edges.reserve(edges_.size());
      for (const Edge& edge : edges_) edges.push_back({part(edge.from), part(edge.to)});
      if (auto complaint = check_trail(view, edges, part(view.cell.initial), part(view.final))) {
        return complaint;
      }
    }
    return std::nullopt;
  }

 private:
  static std::string blame(const CellView& view, std::size_t member, const std::string& why) {
    return view.blame(view.members[member], why);
  }

  Complaint collect_edges(const CellView& view) {
    const KernelSpec& kernel = view.plan.kernel;
    const ApiInfo& api = info(kernel.api);
    const bool returns_new = api.returns == Returns::new_value;
    const std::vector<Bits> olds = returns_new ? infer_old_values(view) : std::vector<Bits>();
    edges_.clear();
    for (std::size_t member = 0; member < view.members.size(); ++member) {
      const Step& step = view.plan.steps[view.members[member]];
      const Result& result = view.seen.results[view.members[member]];
      const Bits old = returns_new ? olds[member] : result.value;
      Bits next = value_after(kernel, step, old);
      if (returns_new && next != result.value) {
        return blame(view, member, ", which this operand cannot produce");
      }
      if (api.returns_flag() && (result.flag != 0) != (old == step.expected)) {
        const bool spurious_failure = kernel.weak && result.flag == 0;
        if (!spurious_failure) return blame(view, member, ", which contradict each other");
        next = old;
      }
      edges_.push_back({old, next});
    }
    return std::nullopt;
  }

  Complaint check_program_order(const CellView& view) const {
    Bits held = view.cell.initial;
    for (std::size_t member = 0; member < edges_.size(); ++member) {
      const Step& step = view.plan.steps[view.members[member]];
      const Bits expected = result_of(view.plan.kernel, step, held).value;
      if (view.seen.results[view.members[member]].value != expected) {
        return blame(view, member, "; expected " + view.describe(expected));
      }
      held = edges_[member].to;
    }
    if (held == view.final) return std::nullopt;
    return wrong_end(view, held);
  }

  static std::string wrong_end(const CellView& view, Bits expected) {
    return concat(view.describe_cell(), " ended on ", view.describe(view.final),
                  ", but the returned values lead to ", view.describe(expected));
  }

  Complaint check_trail(const CellView& view, std::span<const Edge> edges, Bits initial,
                        Bits final) {
    const std::optional<TrailFault> fault = trail_.check(edges, initial, final);
    if (!fault) return std::nullopt;
    if (fault->kind == TrailFault::Kind::wrong_end) return wrong_end(view, fault->loose_end);
    if (fault->kind == TrailFault::Kind::disconnected) {
      return blame(view, fault->edge,
                   ", but no order of the operations brings the cell to " +
                       view.describe(edges[fault->edge].from));
    }
    return blame(view, fault->edge,
                 concat(", but ", view.describe(edges[fault->edge].from),
                        " was replaced more often than it was written; expected a value such as ",
                        view.describe(fault->loose_end), ", which nothing replaced"));
  }

  TrailChecker trail_;
  std::vector<Edge> edges_;
};

// A cell's steps lie far apart. Fetched one by one as they are checked, each would wait for memory.
template <class Element>
void prefetch(const std::vector<Element>& all, std::span<const Slot> slots) {
  for (const Slot slot : slots) __builtin_prefetch(&all[slot], 0, /*locality=*/2);
}

Complaint check_returned_values(const Plan& plan, const Observation& seen) {
  if (plan.kernel.discards) return std::nullopt;
  const bool loads = info(plan.kernel.api).is_load_or_store();
  ReturnChecker returns;
  for (const Cell& cell : plan.cells) {
    if (cell.member_count == 0) continue;
    const CellView view{plan, seen, cell};
    prefetch(plan.steps, view.members);
    prefetch(seen.results, view.members);
    if (auto complaint = loads ? check_loaded_values(view) : returns.check(view)) return complaint;
  }
  return std::nullopt;
}

// Each failure of a weak compare-exchange is allowed, but not that it never succeeds.
Complaint check_weak_progress(const Plan& plan, const Observation& seen) {
  constexpr unsigned enough_chances = 16;
  unsigned chances = 0;
  for (const Cell& cell : plan.cells) {
    const CellView view{plan, seen, cell};
    if (view.final != cell.initial) return std::nullopt;
    for (const Slot slot : view.members) {
      if (!plan.kernel.discards && seen.results[slot].flag != 0) return std::nullopt;
      if (plan.steps[slot].expected == cell.initial) ++chances;
    }
  }
  if (chances < enough_chances) return std::nullopt;
  return concat("all ", chances, " weak compare-exchanges that found their expected value failed");
}

}  // namespace

Outcome judge(const Plan& plan, const Observation& seen) {
  if (auto failure = check_footprint(plan, seen)) return *failure;

  const Complaint wrong_return = check_returned_values(plan, seen);
  // A serial order of commuting operations already proves the final value. Otherwise a wrong one
  // anywhere comes first, so that a known issue about returned values cannot hide it.
  if (wrong_return || plan.kernel.discards || !info(info(plan.kernel.api).operation).commutes) {
    for (const Cell& cell : plan.cells) {
      if (cell.member_count == 0) continue;
      if (plan.kernel.discards) prefetch(plan.steps, plan.members_of(cell));
      if (auto complaint = check_final_value({plan, seen, cell})) {
        return failed(FailureKind::wrong_final, *complaint);
      }
    }
  }
  if (wrong_return) return failed(FailureKind::wrong_return, *wrong_return);
  if (auto complaint = plan.kernel.weak ? check_weak_progress(plan, seen) : std::nullopt) {
    return failed(FailureKind::wrong_final, *complaint);
  }
  return passed(plan.members.size());
}

}  // namespace cts::values
