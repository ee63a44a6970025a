// What has to be complete, or written back, before an atomic or a barrier publishes it.
#include "rule_set.hpp"

namespace cts::audit {
namespace {

// The hardware also waits by itself, at a jump and where scalar and vector accesses take turns:
// https://github.com/llvm/llvm-project/pull/198823.
bool awaits_translation(const Instruction& each) {
  constexpr std::string_view prefixes[] = {"s_wait_xcnt 0x0", "s_barrier", "s_sendmsg", "s_setreg",
                                           "s_getreg"};
  return each.kind == scalar_load || each.kind == call || !each.jumps.empty() ||
         std::ranges::any_of(
             prefixes, [&](std::string_view prefix) { return each.text.starts_with(prefix); });
}

}  // namespace

void Rules::check_release() {
  const Test publishes = partners(can_release);
  check_complete_before(publishes, [](const Instruction& each) { return each.demand.is_ordered; });
  if (demand_.orders_shared) check_transfers();
  if (demand_.orders_global && demand_.needs_cache_operations && !sequence_.write_back.empty()) {
    check_write_back(publishes);
  }
}

// A seq_cst fence orders relaxed atomics as if they were seq_cst.
void Rules::check_store_before_load() {
  const Test loads = partners([](const Instruction& each) { return each.kind == load; });
  check_complete_before(loads, [this](const Instruction& each) {
    return each.kind != load && (each.demand.is_seq_cst || is_fence_) && each.demand.is_atomic &&
           reach_of(each) >= Scope::workgroup;
  });
}

void Rules::check_complete_before(const Test& is_goal, const Test& is_earlier) {
  for (const Counter counter : std::set{Counter::vector, store_counter()}) {
    if (!demand_.orders_global || !sequence_.release_waits) break;
    const Test is_start = [&](const Instruction& each) {
      return is_in_global(each) && counter_of(each) == counter && is_earlier(each);
    };
    require_complete("release-wait", {is_start, place_, is_goal}, counter);
  }
  // Shared memory performs a wave's operations in order.
  if (!demand_.orders_shared || !model_.mode.has_shared_memory || own_.in_shared()) return;
  Test is_elsewhere;
  if (is_goal)
    is_elsewhere = [&](const Instruction& each) { return is_goal(each) && !each.in_shared(); };
  for (const Space space : {Space::shared, Space::generic}) {
    const Test is_start = [&](const Instruction& each) {
      return each.is_access() && each.space == space && is_earlier(each);
    };
    require_complete(
        "release-wait", {is_start, place_, is_elsewhere}, Counter::shared,
        space == Space::generic ? "it matters only for an address in shared memory" : "");
  }
}

// Each kind of transfer has a counter of its own.
void Rules::check_transfers() {
  for (const Counter counter : {Counter::vector, Counter::async, Counter::tensor}) {
    const Test is_start = [&](const Instruction& each) {
      return each.kind == transfer && counter_of(each) == counter &&
             (each.demand.is_ordered || demand_.awaits_transfers);
    };
    require_complete("transfer-wait", {is_start, place_, partners(can_release)}, counter);
  }
}

// The cache also holds the stores of the waves that this one has synchronized with.
void Rules::check_write_back(const Test& publishes) {
  const Test may_dirty = [this](const Instruction& each) {
    return !is_own(each) && (each.kind == barrier || each.demand.is_atomic || is_dirtying(each));
  };
  const Paths paths{.is_start = may_dirty, .via = place_, .is_goal = publishes, .from_entry = true};
  const Step writes_back = meeting(&CodeSequence::write_back);
  if (!require("write-back", paths, {writes_back}, [&](const Places& path) {
        return concat(quoted(path.back()), " needs `", sequence_.write_back,
                      "` first, after every store");
      })) {
    return;
  }
  check_write_back_wait(paths, {writes_back, completion(store_counter())});
  if (sequence_.cache_operations_keep_order) return;
  const Test stores = [this](const Instruction& each) {
    return is_in_global(each) && each.kind != load && counter_of(each) == store_counter();
  };
  require("wait-before-write-back", {stores, place_, publishes},
          {completion(store_counter()), writes_back}, [&](const Places& path) {
            return quoted(path.front()) + " can be outstanding at the write-back";
          });
}

// The wait is always required. Its loss is sure to matter only between a store and an atomic.
void Rules::check_write_back_wait(const Paths& all, const Steps& steps) {
  const auto detail = [&](const Places& path) {
    return "the write-back can be outstanding at " + quoted(path.back());
  };
  const Test stores = [this](const Instruction& each) {
    return !is_own(each) && is_dirtying(each);
  };
  const Test atomics = [this](const Instruction& each) {
    return each.is_access() && is_partner(each) && can_release(each);
  };
  // After a barrier, another wave may be the one that publishes.
  const Test matters = [&](const Instruction& each) {
    if (each.kind != barrier) return atomics(each);
    const auto place = static_cast<std::size_t>(&each - listing_.data());
    return all.is_goal(each) && !follow(listing_, {{}, place, atomics}, steps).miss.empty();
  };
  const std::string_view rule = "write-back-wait";
  if (!require(rule, {stores, place_, is_fence_ ? matters : Test()}, steps, detail)) return;
  require(rule, {stores, place_, all.is_goal}, steps, detail,
          "no atomic follows the barrier before the next complete write-back");
  require(rule, demand_.is_inferred ? Paths{{}, place_, all.is_goal} : all,
          demand_.is_inferred ? Steps{steps.back()} : steps, detail,
          "no store comes before it, since the kernel's start or the last complete write-back");
  if (!demand_.is_inferred || !sequence_.store.empty()) return;
  require(rule,
          {stores, place_,
           [](const Instruction& each) { return each.kind == store && is_in_global(each); }},
          steps, detail, "on this target, an atomic store cannot be told from a plain one");
}

// An atomic of this scope does not stay in the cache.
bool Rules::is_dirtying(const Instruction& each) const {
  return is_in_global(each) && each.kind != load &&
         (!each.demand.is_atomic || each.demand.scope < scope_);
}

// A store or read-modify-write that was repeated would not be atomic.
void Rules::check_replay() {
  if (!model_.replays || own_.in_shared() || own_.space == Space::buffer) return;
  for (const Counter counter : std::set{Counter::vector, store_counter()}) {
    // A run of read-modify-writes needs only one wait, before the first.
    const Test is_start = [&](const Instruction& each) {
      return is_in_global(each) && counter_of(each) == counter &&
             (each.kind != atomic || own_.kind != atomic);
    };
    const Step translated{[&](const Instruction& each) {
      return each.wait_for(counter) == 0U || awaits_translation(each);
    }};
    require("replay-wait", {is_start, place_, {}}, {translated}, [&](const Places& path) {
      return concat("a fault of ", quoted(path.front()), " can repeat ", quoted(place_));
    });
  }
}

}  // namespace cts::audit
