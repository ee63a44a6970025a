// What has to happen between an atomic or a barrier that observes, and the accesses after it.
#include "rule_set.hpp"

namespace cts::audit {

void Rules::check_acquire() {
  // An invalidate in a binary may belong to the last atomic alone, and to none before another
  // invalidate.
  Test hides;
  if (demand_.is_inferred) {
    hides = [](const Instruction& each) { return each.demand.is_atomic || each.demand.acquires; };
  }
  for (const Counter counter : std::set{Counter::vector, store_counter(), Counter::shared}) {
    const Test observes = [&](const Instruction& each) {
      return each.is_access() && can_acquire(each) && has_to_complete(each, counter);
    };
    if (is_fence_ ? counter == Counter::shared && !demand_.orders_shared : !observes(own_))
      continue;
    const Paths paths{partners(observes), place_, is_in_global, hides};
    if (require_complete("acquire-wait", paths, counter)) {
      check_invalidates(paths, {completion(counter)});
    }
  }
  const Test is_barrier = [](const Instruction& each) {
    return each.kind == barrier && can_acquire(each);
  };
  if (is_fence_ || is_barrier(own_))
    check_invalidates({partners(is_barrier), place_, {}, hides}, {});
  if (own_.kind != barrier && !demand_.is_inferred) check_scalar_loads();
}

bool Rules::has_to_complete(const Instruction& access, Counter counter) const {
  if (!demand_.orders_global) return false;
  if (counter != Counter::shared) {
    return !access.in_shared() && sequence_.acquire_waits && counter_of(access) == counter;
  }
  return demand_.orders_shared && model_.mode.has_shared_memory &&
         (access.in_shared() || access.space == Space::generic);
}

// After a barrier, other waves read what this one has acquired.
void Rules::check_invalidates(Paths paths, const Steps& complete) {
  if (!demand_.orders_global || !demand_.needs_cache_operations) return;
  paths.is_goal = [this](const Instruction& each) {
    if (each.kind == barrier)
      return scope_ > Scope::workgroup && own_.kind != barrier && can_release(each);
    return each.kind == load && is_in_global(each) &&
           (!each.demand.is_atomic || reach_of(each) < scope_);
  };
  Steps all = complete;
  for (const Need need : {&CodeSequence::far_invalidate, &CodeSequence::near_invalidate}) {
    if ((sequence_.*need).empty()) continue;
    all.push_back(meeting(need));
    Steps this_one = complete;
    this_one.push_back(all.back());
    if (!require("invalidate", paths, this_one, [&](const Places& path) {
          return concat(quoted(path.back()), " needs `", sequence_.*need, "` first, once ",
                        quoted(path.front()), " is complete");
        })) {
      return;
    }
  }
  if (all.size() == complete.size()) return;
  // The code sequence has it even where no load needs it.
  Paths to_next = paths;
  to_next.is_goal = [](const Instruction& each) {
    return each.kind == end || (each.is_access() && each.demand.is_ordered) ||
           (each.kind == barrier && can_release(each));
  };
  for (std::size_t i = complete.size(); i < all.size() && !demand_.is_inferred; ++i) {
    require(
        "invalidate", to_next, {all[i]},
        [&](const Places& path) {
          return concat("a cache is not invalidated between ", quoted(path.front()), " and ",
                        quoted(path.back()));
        },
        "no load from global memory comes before the next invalidate");
  }
  require("invalidate-order", paths, all, [&](const Places& /*path*/) {
    return concat('`', sequence_.far_invalidate, "` must come before `", sequence_.near_invalidate,
                  '`');
  });
  if (sequence_.cache_operations_keep_order) return;
  all.push_back(completion(Counter::vector));
  require("invalidate-wait", paths, all, [&](const Places& path) {
    return "the invalidate can be outstanding at " + quoted(path.back());
  });
}

// No acquire invalidates the scalar cache.
void Rules::check_scalar_loads() {
  const Test observes = [](const Instruction& each) {
    return each.is_access() && can_acquire(each);
  };
  const Step never{[](const Instruction& /*each*/) { return false; }};
  for (const bool is_written : {true, false}) {
    const Test is_goal = [&](const Instruction& each) {
      return each.kind == scalar_load && each.demand.is_ordered &&
             each.demand.kernel_writes_it == is_written;
    };
    if (!demand_.orders_global || std::ranges::none_of(listing_, is_goal)) continue;
    Places path = follow(listing_, {partners(observes), place_, is_goal}, {never}).miss;
    if (path.empty()) continue;
    report({"scalar-load",
            concat(quoted(path.back()), " reads through the scalar cache after ",
                   quoted(path.front())),
            place_, path,
            is_written
                ? ""
                : "it matters only if another kernel or the host writes that data meanwhile"});
  }
}

}  // namespace cts::audit
