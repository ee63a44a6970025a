#include "explanations.hpp"

#include <algorithm>

#include "checks.hpp"
#include "cts/catalog/numbers.hpp"
#include "oracle.hpp"
#include "topics/values/planning/semantics.hpp"
#include "trail.hpp"

namespace cts::values {
namespace {

struct Evidence {
  const Plan& plan;
  const Observation& seen;
  const Oracle& oracle;
  FailureKind kind;
  Parties parties;

  // Past the last slot, if the host takes no part.
  Slot first_of_host() const {
    return plan.layout.slot_at({plan.layout.participants - (has_host(parties) ? 1 : 0), 0, 0});
  }
  const OperationInfo& operation() const { return info(info(plan.kernel.api).operation); }
  const TypeInfo& type() const { return info(plan.kernel.type); }
};

bool passes(const Outcome& outcome) { return outcome.status == Outcome::Status::pass; }

// Whether the host's right operations, and the GPUs' as those kernels would do them, fit one serial
// order. A GPU without a kernel is left out.
bool fits_one_order(const Evidence& evidence, const KernelSpec* at_home,
                    const KernelSpec* on_peer) {
  const Plan& plan = evidence.plan;
  const ApiInfo& api = info(plan.kernel.api);
  if (api.returns != Returns::old_value || plan.kernel.discards ||
      check_footprint(plan, evidence.seen))
    return false;
  TrailChecker trail;
  return std::ranges::none_of(plan.cells, [&](const Cell& cell) {
    const CellView view{plan, evidence.seen, cell};
    std::vector<Edge> edges;
    for (const Slot slot : view.members) {
      const KernelSpec* const on_gpu = slot < plan.layout.slots_each() ? at_home : on_peer;
      const KernelSpec* const kernel = slot >= evidence.first_of_host() ? &plan.kernel : on_gpu;
      const Bits old = evidence.seen.results[slot].value;
      if (kernel != nullptr) edges.push_back({old, value_after(*kernel, plan.steps[slot], old)});
    }
    return edges.empty() ? view.final != cell.initial
                         : trail.check(edges, cell.initial, view.final).has_value();
  });
}

// What such an instruction returns is undefined.
bool does_nothing(const Evidence& evidence) {
  if (has_host(evidence.parties)) return fits_one_order(evidence, nullptr, nullptr);
  return evidence.kind == FailureKind::wrong_final && evidence.seen.image == evidence.plan.image;
}

KernelSpec on_integers(const Evidence& evidence, Format::Kind kind) {
  const auto* const other = std::ranges::find_if(type_table, [&](const TypeInfo& type) {
    return type.format.kind == kind && type.bytes() == evidence.type().bytes();
  });
  KernelSpec kernel = evidence.plan.kernel;
  kernel.type = static_cast<Type>(other - type_table.begin());
  return kernel;
}

// Whether the results are right for the same bits, taken as another kind of integer.
template <Format::Kind kind>
bool compares_as(const Evidence& evidence) {
  if (evidence.operation().kind != OperationInfo::min_max) return false;
  Plan retyped = evidence.plan;
  retyped.kernel = on_integers(evidence, kind);
  if (!has_host(evidence.parties)) return passes(judge(retyped, evidence.seen));
  return fits_one_order(evidence, &retyped.kernel, &retyped.kernel);
}

// An integer minimum or maximum in place of a float's loop does not get across PCIe.
bool is_unsigned_without_peer(const Evidence& evidence) {
  if (evidence.operation().kind != OperationInfo::min_max || !evidence.type().format.is_float() ||
      !has_peer(evidence.parties)) {
    return false;
  }
  const KernelSpec at_home = on_integers(evidence, Format::Kind::unsigned_integer);
  return fits_one_order(evidence, &at_home, nullptr);
}

// A loop that goes round once more after its success returns what it stored, or what a rival has
// stored since. That need fit no serial order, but it is never a value that its operand beats.
bool loop_returns_new_values(const CellView& view, Slot first_of_host) {
  const Format format = info(view.plan.kernel.type).format;
  const bool minimum = info(view.plan.kernel.api).operation == Operation::min;
  const auto beats = [&](Bits one, Bits other) {
    if (!minimum) std::swap(one, other);
    return format.is_float() ? to_double(format, one) < to_double(format, other)
                             : rank_of(format, one) < rank_of(format, other);
  };
  std::vector<Bits> storable{view.cell.initial};
  for (const Slot slot : view.members) {
    const Bits operand = view.plan.steps[slot].operand;
    if (beats(operand, view.cell.initial)) storable.push_back(operand);
  }
  std::ranges::sort(storable);
  const bool alone = is_private(view);
  Bits held = view.cell.initial;
  bool final_was_returned = view.members.empty();
  for (const Slot slot : view.members) {
    const Bits operand = view.plan.steps[slot].operand;
    const Bits returned = view.seen.results[slot].value;
    const bool on_host = slot >= first_of_host;
    if (beats(operand, held)) held = operand;
    if ((!on_host && beats(operand, returned)) || beats(returned, view.final) ||
        (alone && !on_host && returned != held) ||
        !std::ranges::binary_search(storable, returned)) {
      return false;
    }
    final_was_returned |= (on_host ? operand : returned) == view.final || returned == view.final;
  }
  return final_was_returned;
}

bool returns_new_value(const Evidence& evidence) {
  const Plan& plan = evidence.plan;
  const ApiInfo& api = info(plan.kernel.api);
  if (evidence.kind != FailureKind::wrong_return || api.returns != Returns::old_value ||
      check_footprint(plan, evidence.seen)) {
    return false;
  }
  if (evidence.operation().kind == OperationInfo::min_max) {
    return std::ranges::all_of(plan.cells, [&](const Cell& cell) {
      return loop_returns_new_values({plan, evidence.seen, cell}, evidence.first_of_host());
    });
  }
  const auto* const twin = std::ranges::find_if(api_table, [&](const ApiInfo& other) {
    return other.operation == api.operation && other.returns == Returns::new_value;
  });
  if (twin == std::end(api_table) || evidence.type().elements > 1) return false;
  Plan as_twin = plan;
  as_twin.kernel.api = static_cast<Api>(twin - api_table);
  return passes(evidence.oracle(as_twin, evidence.seen));
}

// A packed addition with +0 in its other half turns -0 there into +0, quiets a NaN, and may flush
// a denormal.
bool is_after_adding_zero(Format format, Bits before, Bits after) {
  if (is_nan(format, before)) return is_nan(format, after);
  if (is_denormal(format, before)) return magnitude(format, after) == 0;
  return before == format.top_bit() && after == 0;
}

bool adds_zero_to_neighbour(const Evidence& evidence) {
  const Plan& plan = evidence.plan;
  const TypeInfo& type = evidence.type();
  if (!type.format.is_float() || type.bytes() != 2) return false;
  Observation repaired = evidence.seen;
  for (const Cell& cell : plan.cells) {
    const Cell neighbour{.offset = cell.offset ^ 2};
    const Bits before = read_cell(plan.image, neighbour, plan.kernel.type);
    const Bits after = read_cell(evidence.seen.image, neighbour, plan.kernel.type);
    if (cell.member_count > 0 && is_after_adding_zero(type.format, before, after)) {
      write_cell(repaired.image, neighbour, plan.kernel.type, before);
    }
  }
  return passes(evidence.oracle(plan, repaired));
}

// Only the sums of edge values have denormal operands.
bool denormals_are_flushed(const Evidence& evidence) {
  const Plan& plan = evidence.plan;
  const Format format = evidence.type().format;
  if (!format.is_float() || evidence.operation().kind == OperationInfo::min_max) return false;
  const auto is_tiny = [&](Slot slot) { return is_denormal(format, plan.steps[slot].operand); };
  return evidence.type().elements == 1 && std::ranges::any_of(plan.members, is_tiny) &&
         passes(judge_edge_values(plan, evidence.seen, true));
}

struct Explanation {
  std::string_view code;  // known issues name these; docs/known-issues.md lists them
  bool (*fits)(const Evidence& evidence);
};

constexpr Explanation explanations[] = {
    {"compares-as-unsigned", compares_as<Format::Kind::unsigned_integer>},
    {"compares-as-signed", compares_as<Format::Kind::signed_integer>},
    {"returns-new-value", returns_new_value},
    {"adds-zero-to-neighbour", adds_zero_to_neighbour},
    {"does-nothing", does_nothing},
    {"unsigned-without-peer", is_unsigned_without_peer},
    {"flushes-denormals", denormals_are_flushed},
};

}  // namespace

Outcome judge_and_explain(const Plan& plan, const Observation& seen, const Oracle& oracle,
                          Parties parties) {
  Outcome outcome = oracle(plan, seen);
  if (passes(outcome) || outcome.kind == FailureKind::nothing_ran) return outcome;
  for (const Explanation& explanation : explanations) {
    if (!explanation.fits({plan, seen, oracle, outcome.kind, parties})) continue;
    outcome.explanation = explanation.code;
    break;
  }
  return outcome;
}

}  // namespace cts::values
