#include "cts/audit/rules.hpp"

#include <algorithm>

#include "cts/audit/paths.hpp"
#include "cts/text.hpp"

namespace cts::audit {
namespace {

using Need = std::string_view CodeSequence::*;
using Steps = std::vector<Step>;
using enum Instruction::Kind;

// No thread outside the workgroup can reach its shared memory.
Scope reach_of(const Instruction& each) {
  return each.in_shared() ? std::min(each.demand.scope, Scope::workgroup) : each.demand.scope;
}

bool is_in_global(const Instruction& each) {
  return each.is_access() && each.demand.is_ordered && !each.in_shared();
}

// The hardware also waits by itself, at a jump and where scalar and vector accesses take turns:
// https://github.com/llvm/llvm-project/pull/198823.
bool awaits_translation(const Instruction& each) {
  constexpr std::string_view prefixes[] = {"s_wait_xcnt 0x0", "s_barrier", "s_sendmsg", "s_setreg",
                                           "s_getreg"};
  return each.kind == scalar_load || each.kind == call || !each.jumps.empty() ||
         std::ranges::any_of(
             prefixes, [&](std::string_view prefix) { return each.text.starts_with(prefix); });
}

// The rules for one atomic, barrier or fence, at one scope. A fence orders nothing by itself. Its
// partners are the atomics and barriers after it that publish, and those before it that observe.
class Rules {
 public:
  Rules(const Listing& listing, const MemoryModel& model, std::size_t place, Scope scope,
        Verdict& verdict)
      : listing_(listing),
        model_(model),
        place_(place),
        own_(listing[place]),
        demand_(own_.demand),
        is_fence_(!own_.is_access() && own_.kind != barrier),
        scope_(scope),
        sequence_(model.at(scope)),
        verdict_(verdict) {}

  void check() {
    const bool releases = demand_.releases && (is_fence_ || can_release(own_));
    if (demand_.awaits_transfers && (own_.kind != barrier || can_release(own_))) check_transfers();
    if (scope_ > Scope::singlethread && demand_.ir_block != 0) check_program_order();
    if (demand_.needs_scope_bits && can_release(own_)) check_replay();
    if (scope_ < Scope::workgroup) return;
    if (demand_.needs_scope_bits) check_scope_bits();
    if (releases) check_release();
    if (demand_.is_seq_cst && (is_fence_ || own_.kind == load)) check_store_before_load();
    if (demand_.acquires && (is_fence_ || can_acquire(own_))) check_acquire();
  }

 private:
  // A scheduler moves instructions within a block.
  void check_program_order() {
    const auto is_near = [&](std::size_t place) {
      return place < listing_.size() && listing_[place].block == own_.block;
    };
    const auto is_bound = [&](const Instruction& each) {
      return each.is_access() && each.demand.is_ordered &&
             each.demand.ir_block == demand_.ir_block &&
             (each.in_shared() ? demand_.orders_shared : demand_.orders_global);
    };
    const auto has_passed = [&](std::size_t first, std::size_t second) {
      report({"program-order",
              concat(quoted(first), " has moved after ", quoted(second)),
              place_,
              {second, first}});
    };
    for (std::size_t i = place_ + 1; demand_.releases && is_near(i); ++i) {
      if (is_bound(listing_[i]) && listing_[i].number < own_.number) has_passed(i, place_);
    }
    for (std::size_t i = place_ - 1; demand_.acquires && is_near(i); --i) {
      if (is_bound(listing_[i]) && listing_[i].number > own_.number) has_passed(place_, i);
    }
  }

  void check_scope_bits() {
    Need need = &CodeSequence::atomic;
    if (own_.kind != atomic) need = own_.kind == load ? &CodeSequence::load : &CodeSequence::store;
    if (own_.in_shared() || (sequence_.*need).empty() || meeting(need).test(own_)) return;
    Breach breach{
        "scope-bits", concat(quoted(place_), " lacks ", sequence_.*need), place_, {place_}};
    for (const Scope scope : all_scopes) {
      if (scope < scope_ && own_.has_words(model_.at(scope).*need)) breach.scope = scope;
    }
    report(std::move(breach));
  }

  void check_release() {
    const Test publishes = partners(can_release);
    check_complete_before(publishes,
                          [](const Instruction& each) { return each.demand.is_ordered; });
    if (demand_.orders_shared) check_transfers();
    if (demand_.orders_global && demand_.needs_cache_operations && !sequence_.write_back.empty()) {
      check_write_back(publishes);
    }
  }

  // A seq_cst fence orders relaxed atomics as if they were seq_cst.
  void check_store_before_load() {
    const Test loads = partners([](const Instruction& each) { return each.kind == load; });
    check_complete_before(loads, [this](const Instruction& each) {
      return each.kind != load && (each.demand.is_seq_cst || is_fence_) && each.demand.is_atomic &&
             reach_of(each) >= Scope::workgroup;
    });
  }

  void check_complete_before(const Test& is_goal, const Test& is_earlier) {
    for (const Counter counter : {Counter::vector, Counter::vector_store}) {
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
  void check_transfers() {
    for (const Counter counter : {Counter::vector, Counter::async, Counter::tensor}) {
      const Test is_start = [&](const Instruction& each) {
        return each.kind == transfer && counter_of(each) == counter &&
               (each.demand.is_ordered || demand_.awaits_transfers);
      };
      require_complete("transfer-wait", {is_start, place_, partners(can_release)}, counter);
    }
  }

  // The cache also holds the stores of the waves that this one has synchronized with.
  void check_write_back(const Test& publishes) {
    const Test may_dirty = [this](const Instruction& each) {
      return !is_own(each) && (each.kind == barrier || each.demand.is_atomic || is_dirtying(each));
    };
    const Paths paths{
        .is_start = may_dirty, .via = place_, .is_goal = publishes, .from_entry = true};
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
  void check_write_back_wait(const Paths& all, const Steps& steps) {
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
  [[nodiscard]] bool is_dirtying(const Instruction& each) const {
    return is_in_global(each) && each.kind != load &&
           !(each.demand.is_atomic && each.demand.scope >= scope_);
  }

  // One atomic can become a loop of several instructions.
  [[nodiscard]] bool is_own(const Instruction& each) const {
    return !is_fence_ && (&each == &own_ || (each.number != 0 && each.number == own_.number));
  }

  // A store or read-modify-write that was repeated would not be atomic.
  void check_replay() {
    if (!model_.replays || own_.in_shared() || own_.space == Space::buffer) return;
    for (const Counter counter : {Counter::vector, Counter::vector_store}) {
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

  void check_acquire() {
    for (const Counter counter : {Counter::vector, Counter::vector_store, Counter::shared}) {
      const Test observes = [&](const Instruction& each) {
        return each.is_access() && can_acquire(each) && has_to_complete(each, counter);
      };
      if (!is_fence_ && !observes(own_)) continue;
      Paths paths{partners(observes), place_, is_in_global};
      // An invalidate in a binary may belong to the last atomic alone.
      if (demand_.is_inferred)
        paths.hides_start = [](const Instruction& each) { return each.demand.is_atomic; };
      if (require_complete("acquire-wait", paths, counter))
        check_invalidates(paths, {completion(counter)});
    }
    const Test is_barrier = [](const Instruction& each) {
      return each.kind == barrier && can_acquire(each);
    };
    if (is_fence_ || is_barrier(own_)) check_invalidates({partners(is_barrier), place_, {}}, {});
    if (own_.kind != barrier && !demand_.is_inferred) check_scalar_loads();
  }

  [[nodiscard]] bool has_to_complete(const Instruction& access, Counter counter) const {
    if (!demand_.orders_global) return false;
    if (counter != Counter::shared) {
      return !access.in_shared() && sequence_.acquire_waits && counter_of(access) == counter;
    }
    return demand_.orders_shared && model_.mode.has_shared_memory &&
           (access.in_shared() || access.space == Space::generic);
  }

  // After a barrier, other waves read what this one has acquired.
  void check_invalidates(Paths paths, const Steps& complete) {
    if (!demand_.orders_global || !demand_.needs_cache_operations) return;
    paths.is_goal = [this](const Instruction& each) {
      if (each.kind == barrier)
        return scope_ > Scope::workgroup && own_.kind != barrier && can_release(each);
      return each.kind == load && is_in_global(each) &&
             !(each.demand.is_atomic && reach_of(each) >= scope_);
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
      return concat('`', sequence_.far_invalidate, "` must come before `",
                    sequence_.near_invalidate, '`');
    });
    if (sequence_.cache_operations_keep_order) return;
    all.push_back(completion(Counter::vector));
    require("invalidate-wait", paths, all, [&](const Places& path) {
      return "the invalidate can be outstanding at " + quoted(path.back());
    });
  }

  // No acquire invalidates the scalar cache.
  void check_scalar_loads() {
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

  [[nodiscard]] bool is_partner(const Instruction& each) const {
    if (each.kind == barrier) return !demand_.one_address_space;
    return each.demand.is_atomic && reach_of(each) >= scope_ &&
           !(each.in_shared() && demand_.one_address_space);
  }

  // An atomic or a barrier with a demand of its own needs none.
  [[nodiscard]] Test partners(const Test& role) const {
    if (!is_fence_) return {};
    return [this, role](const Instruction& each) { return is_partner(each) && role(each); };
  }

  [[nodiscard]] Counter store_counter() const {
    return model_.counts_stores_apart ? Counter::vector_store : Counter::vector;
  }

  // Of a vector instruction.
  [[nodiscard]] Counter counter_of(const Instruction& each) const {
    if (each.kind == transfer && each.words[0].starts_with("tensor")) return Counter::tensor;
    if (each.kind == transfer && contains(each.words[0], "async")) return Counter::async;
    const bool stores =
        each.kind == store || each.kind == write_back || (each.kind == atomic && !each.returns);
    return stores ? store_counter() : Counter::vector;
  }

  [[nodiscard]] Step completion(Counter counter) const {
    const auto queues = [this, counter](const Instruction& later) {
      if (counter == Counter::shared) return later.in_shared();
      const bool is_vector = later.is_access() || later.kind == write_back ||
                             later.kind == invalidate || later.kind == transfer;
      return is_vector && !later.in_shared() && counter_of(later) == counter;
    };
    return {queues, counter};
  }

  // An instruction that meets this need at this scope, or at a wider one.
  [[nodiscard]] Step meeting(Need need) const {
    return {[this, need](const Instruction& each) {
      const auto meets_at = [&](Scope scope) {
        return scope >= scope_ && each.has_words(model_.at(scope).*need);
      };
      return each.kind != other && std::ranges::any_of(all_scopes, meets_at);
    }};
  }

  [[nodiscard]] std::string quoted(std::size_t place) const {
    return concat('`', listing_[place].text, '`');
  }

  bool require_complete(std::string_view rule, const Paths& paths, Counter counter,
                        std::string_view doubt = {}) {
    const auto detail = [&](const Places& path) {
      return concat(quoted(path.front()), " can be outstanding at ", quoted(path.back()));
    };
    return require(rule, paths, {completion(counter)}, detail, doubt);
  }

  bool require(std::string_view rule, Paths paths, const Steps& steps,
               const std::function<std::string(const Places&)>& detail,
               std::string_view doubt = {}) {
    // A buffer that differs between lanes is accessed in a loop, for a part of them in each trip.
    for (Test* test : {&paths.is_start, &paths.is_goal}) {
      if (own_.space != Space::buffer || !*test) continue;
      *test = [this, all = *test](const Instruction& each) { return !is_own(each) && all(each); };
    }
    const Answer answer = follow(listing_, paths, steps);
    if (answer.is_unknown) verdict_.unfinished.push_back(place_);
    if (answer.miss.empty()) return true;
    paths.within_one_trip = true;
    const Places straight = follow(listing_, paths, steps).miss;
    const Places& path = straight.empty() ? answer.miss : straight;
    report({rule, detail(path), place_, path, doubt, straight.empty()});
    return false;
  }

  [[nodiscard]] std::string_view circumstance_of(const Breach& breach) const {
    if (demand_.is_merged) return "merged";
    if (breach.rule == "scalar-load") return follows_own_load(breach.path) ? "after-load" : "";
    const bool is_of_acquire = has({"acquire-wait", "invalidate"}, breach.rule);
    const bool is_of_release = has({"release-wait", "transfer-wait"}, breach.rule);
    if (breach.closes_loop && (is_of_acquire || is_of_release)) return "previous-trip";
    if (own_.space == Space::buffer && (is_of_acquire || breach.rule == "scope-bits"))
      return "buffer";
    if (!is_of_release) return "";
    if (demand_.is_masked) return "masked";
    return model_.mode.name == "cumode" && scope_ == Scope::workgroup ? "cumode" : "";
  }

  // Whether the path starts at a load of the source, and in the function in which it ends.
  [[nodiscard]] bool follows_own_load(const Places& path) const {
    const Instruction& start = listing_[path.front()];
    return start.kind == load && !start.demand.was_update &&
           std::ranges::none_of(path, [this](std::size_t place) {
             return !listing_[place].jumps.empty() && listing_[place].target.empty();
           });
  }

  // What is certain takes the place of what is in doubt.
  void report(Breach breach) {
    breach.circumstance = circumstance_of(breach);
    const auto same = std::ranges::find_if(verdict_.breaches, [&](const Breach& each) {
      return each.place == place_ && each.rule == breach.rule;
    });
    if (same == verdict_.breaches.end()) {
      verdict_.breaches.push_back(std::move(breach));
    } else if (!same->doubt.empty() && breach.doubt.empty()) {
      *same = std::move(breach);
    }
  }

  const Listing& listing_;
  const MemoryModel& model_;
  std::size_t place_;
  const Instruction& own_;
  const Demand& demand_;
  bool is_fence_;
  Scope scope_;
  const CodeSequence& sequence_;
  Verdict& verdict_;
};

}  // namespace

bool can_release(const Instruction& each) {
  if (each.kind != barrier) return each.demand.is_atomic && each.kind != load;
  return each.words[0] == "s_barrier" || each.words[0].starts_with("s_barrier_signal");
}

bool can_acquire(const Instruction& each) {
  if (each.kind == barrier)
    return each.words[0] == "s_barrier" || each.words[0] == "s_barrier_wait";
  return each.demand.is_atomic && each.kind != store && !contains(each.words[0], "barrier");
}

Verdict apply_rules(const Listing& listing, const MemoryModel& model) {
  // A fence reaches only as far as its partner does, so it is checked for each scope of atomics.
  std::vector<Scope> scopes;
  for (const Instruction& each : listing) {
    if (each.demand.is_atomic) scopes.push_back(reach_of(each));
  }
  std::ranges::sort(scopes, std::greater());
  scopes.erase(std::unique(scopes.begin(), scopes.end()), scopes.end());

  Verdict verdict;
  for (std::size_t place = 0; place < listing.size(); ++place) {
    const Instruction& each = listing[place];
    if (!each.demand.is_atomic && !each.demand.releases && !each.demand.acquires) continue;
    Rules(listing, model, place, reach_of(each), verdict).check();
    for (const Scope scope : scopes) {
      const bool is_fence = !each.is_access() && each.kind != barrier;
      if (is_fence && scope < reach_of(each)) Rules(listing, model, place, scope, verdict).check();
    }
  }
  return verdict;
}

}  // namespace cts::audit
