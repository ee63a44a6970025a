// Checks PTX's atomics against the PTX ISA's release and acquire patterns.
#include <algorithm>

#include "code_rules.hpp"
#include "cts/audit/paths.hpp"
#include "cts/text.hpp"

namespace cts::lowering {
namespace {

using audit::Step;
using Kind = Instruction::Kind;

bool is_sc_fence(const Instruction& each) {
  return each.kind == Kind::fence && (each.words[0] == "membar" || has(each.words, "sc"));
}

// `side` is "acquire" or "release". A fence that names neither is both.
bool orders(const Instruction& each, std::string_view side) {
  if (has(each.words, side) || has(each.words, "acq_rel")) return true;
  return each.kind == Kind::fence && !has(each.words, "acquire") && !has(each.words, "release");
}

bool acquires(const Listing& listing, std::size_t place, const Step& fence) {
  // A reduction reads nothing, so no fence can make it an acquire.
  if (!listing[place].returns) return false;
  if (orders(listing[place], "acquire")) return true;
  for (std::size_t end = 0; end < listing.size(); ++end) {
    if (listing[end].kind == Kind::end && !on_every_path(listing, place, {fence}, end))
      return false;
  }
  return true;
}

void check_atomic(const Probe& probe, const Listing& listing, std::size_t place,
                  Violations& found) {
  const Instruction& atomic = listing[place];
  const Scope scope = atomic.space == Space::shared ? std::min(probe.access.scope, Scope::workgroup)
                                                    : probe.access.scope;
  if (scope == Scope::singlethread) return;
  const auto require = [&](bool holds, std::string_view rule, std::string_view lack) {
    if (!holds) found.push_back({rule, concat('`', atomic.text, "` ", lack)});
  };
  const auto fence = [scope](std::string_view side) -> Step {
    return {[=](const Instruction& each) {
      return each.kind == Kind::fence && ptx_scope(each) >= scope &&
             (side == "sc" ? is_sc_fence(each) : orders(each, side));
    }};
  };
  require(ptx_scope(atomic) >= scope, "scope", "has too narrow a scope");
  if (ptx_scope(atomic) < scope) found.back().scope = ptx_scope(atomic);
  if (probe.releases()) {
    require(orders(atomic, "release") || on_every_path(listing, {}, {fence("release")}, place),
            "order", "is not a release, and follows no release fence");
  }
  if (probe.acquires()) {
    require(acquires(listing, place, fence("acquire")), "order",
            "is not an acquire, and no acquire fence follows it");
  }
  if (probe.access.order == Order::seq_cst && (probe.fence == nullptr || !probe.acquires())) {
    Places stores;
    if (probe.follows_store())
      stores = accesses(listing, Kind::store, probe.neighbours_space(), probe.width());
    const auto start = stores.empty() ? std::nullopt : std::optional(stores.front());
    require(!start || !can_reach(listing, place, *start), "program-order", "precedes the store");
    require(on_every_path(listing, start, {fence("sc")}, place), "order",
            "follows no fence.sc of its scope");
  }
}

}  // namespace

Violations check_ptx(const Probe& probe, const Listing& listing) {
  const Places atomics = atomics_of(probe, listing);
  if (atomics.empty()) return {{"atomic-kept", "no instruction performs the call's atomic"}};
  Violations found;
  for (const std::size_t place : atomics) check_atomic(probe, listing, place, found);
  return found;
}

}  // namespace cts::lowering
