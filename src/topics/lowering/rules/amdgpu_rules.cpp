// The audit's rules, applied to a probe, and the few that need to know what its source says.
#include <algorithm>

#include "code_rules.hpp"
#include "cts/audit/paths.hpp"
#include "cts/audit/rules.hpp"
#include "cts/text.hpp"

namespace cts::lowering {
namespace {

using audit::Step;
using Kind = Instruction::Kind;

// The IR may already ask for less than the call does, and that must not excuse the machine code.
void demand_as_called(const Probe& probe, Instruction& atomic) {
  audit::Demand& demand = atomic.demand;
  demand.is_ordered = demand.is_atomic = demand.needs_scope_bits = atomic.is_access();
  demand.releases |= probe.releases();
  demand.acquires |= probe.acquires();
  demand.is_seq_cst |= probe.follows_store();
  demand.scope = std::max(demand.scope, probe.access.scope);
  demand.orders_global = probe.covers(Space::global);
  demand.orders_shared = probe.covers(Space::shared);
  demand.one_address_space = false;
  demand.awaits_transfers = true;
}

// An optimizer may have moved them before there was machine code, so the source gives their side.
void demand_of_neighbours(const Probe& probe, Listing& listing, std::size_t atomic,
                          Violations& found) {
  const auto keep_order = [&](std::size_t first, std::size_t second) {
    if (!can_reach(listing, second, first)) return;
    found.push_back({"program-order", concat('`', listing[first].text, "` has moved after `",
                                             listing[second].text, '`')});
  };
  const auto neighbours = [&](Kind kind, unsigned width) {
    Places places = accesses(listing, kind, probe.neighbours_space(), width);
    if (places.empty()) throw Unreadable("an access beside the atomic is not recognised");
    for (const std::size_t place : places) listing[place].demand.is_ordered = true;
    return places;
  };
  const bool releases = probe.releases() && can_release(listing[atomic]);
  for (std::size_t i = 0; i < listing.size(); ++i) {
    const bool is_awaited = listing[atomic].is_access() || can_release(listing[atomic]);
    if (listing[i].kind == Kind::transfer && is_awaited) keep_order(i, atomic);
  }
  for (const std::size_t store :
       probe.follows_store() ? neighbours(Kind::store, probe.width()) : Places()) {
    audit::Demand& demand = listing[store].demand;
    demand.is_atomic = demand.is_seq_cst = true;
    demand.scope = probe.access.scope;
    keep_order(store, atomic);
  }
  if (!probe.has_payload()) return;
  for (const Kind kind : {Kind::load, Kind::store}) {
    if (releases) {
      for (const std::size_t earlier : neighbours(kind, probe.width_before()))
        keep_order(earlier, atomic);
    }
    if (probe.acquires() && can_acquire(listing[atomic]) &&
        (kind == Kind::load || probe.surroundings == Surroundings::global)) {
      for (const std::size_t later : neighbours(kind, probe.width_after()))
        keep_order(atomic, later);
    }
  }
}

// A barrier instruction's result comes as late as that of a scalar load. A wait at the barrier also
// covers the flag that its signal sets.
void check_barrier_results(const Listing& listing, Violations& found) {
  for (std::size_t i = 0; i < listing.size(); ++i) {
    const bool sets_flag = listing[i].text.starts_with("s_barrier_signal_isfirst");
    if (!sets_flag && !listing[i].text.starts_with("s_get_barrier_state")) continue;
    const auto uses_it = [&](const Instruction& each) {
      return sets_flag
                 ? each.text.starts_with("s_cselect") || each.text.starts_with("s_cbranch_scc")
                 : has(split(each.text, " ,"), listing[i].words.at(1));
    };
    const auto user = std::find_if(listing.begin() + std::ptrdiff_t(i) + 1, listing.end(), uses_it);
    if (user == listing.end())
      throw Unreadable("the use of the barrier's result is not recognised");
    const Step waits{[&](const Instruction& each) {
      return each.wait_for(audit::Counter::scalar) == 0U ||
             (sets_flag && each.text.starts_with("s_barrier_wait"));
    }};
    if (on_every_path(listing, i, {waits}, user - listing.begin())) continue;
    found.push_back({"result-wait",
                     concat('`', listing[i].text, "` can be outstanding at `", user->text, '`')});
  }
}

// The audit sees a scalar load after the acquire, but not one that an optimizer has put before it.
void check_vector_load(const Probe& probe, const Listing& listing, Violations& found) {
  if (!accesses(listing, Kind::load, Space::global, probe.width_of_variable()).empty()) return;
  const auto last = std::find_if(listing.rbegin(), listing.rend(), [](const Instruction& each) {
    return each.text.starts_with("s_load");
  });
  if (last == listing.rend()) throw Unreadable("the load of the acquired data is not recognised");
  found.push_back(
      {"scalar-load", concat("no vector load reads the acquired data; the last scalar load is `",
                             last->text, '`')});
}

void check_not_merged(const Probe& probe, const Listing& listing, const Places& atomics,
                      Violations& found) {
  if (probe.surroundings == Surroundings::itself && atomics.size() < 2) {
    found.push_back({"not-merged", "two volatile atomics have become one"});
  }
  const auto repeats = [&](std::size_t place) { return can_reach(listing, place, place); };
  if (probe.surroundings == Surroundings::loop && std::ranges::none_of(atomics, repeats)) {
    found.push_back({"not-merged", "the load has left its loop"});
  }
  // Counting the active lanes is how one of them is chosen to act for all. Counting all
  // lanes only gives a lane its number, as for its stack's address.
  const auto counts_lanes = [](const Instruction& each) {
    return each.text.starts_with("v_mbcnt") && !contains(each.text, " -1,");
  };
  if (probe.access.is_volatile && std::ranges::any_of(listing, counts_lanes)) {
    found.push_back({"not-merged", "a wave's volatile atomics have become one"});
  }
}

}  // namespace

Violations check_amdgpu(const Probe& probe, Listing listing, const MemoryModel& model) {
  const Places atomics = atomics_of(probe, listing);
  if (atomics.empty()) return {{"atomic-kept", "no instruction performs the call's atomic"}};
  const BarrierInfo* const row = probe.transfer != nullptr ? probe.transfer : probe.barrier;
  if (row != nullptr && std::ranges::none_of(listing, [&](const Instruction& each) {
        return contains(each.text, row->instruction);
      })) {
    return {{"atomic-kept", concat("no instruction has `", row->instruction, '`')}};
  }
  Violations found;
  check_barrier_results(listing, found);
  for (const std::size_t place : atomics) {
    demand_as_called(probe, listing[place]);
    demand_of_neighbours(probe, listing, place, found);
    if (probe.access.any_memory && needs_more_than_pcie(listing[place])) {
      found.push_back({"pcie", concat("PCIe carries the call's operation, but not `",
                                      listing[place].text, '`')});
    }
  }
  for (const audit::Breach& breach : apply_rules(listing, model).breaches) {
    // What the store before a seq_cst load lacks is for the store's own probes to say.
    if (listing[breach.place].is_access() && std::ranges::count(atomics, breach.place) == 0)
      continue;
    // A probe leaves out the store before a write-back, whose wait would hide a missing one.
    if (!breach.doubt.empty() && breach.rule != "write-back-wait") continue;
    found.push_back({breach.rule, breach.detail, breach.scope});
  }
  if (probe.surroundings == Surroundings::variable) check_vector_load(probe, listing, found);
  check_not_merged(probe, listing, atomics, found);
  return found;
}

}  // namespace cts::lowering
