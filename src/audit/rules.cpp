#include "cts/audit/rules.hpp"

#include "rule_set.hpp"

namespace cts::audit {

void Rules::check() {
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

// A scheduler moves instructions within a block.
void Rules::check_program_order() {
  const auto is_near = [&](std::size_t place) {
    return place < listing_.size() && listing_[place].block == own_.block;
  };
  const auto is_bound = [&](const Instruction& each) {
    return each.is_access() && each.demand.is_ordered && each.demand.ir_block == demand_.ir_block &&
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

void Rules::check_scope_bits() {
  Need need = &CodeSequence::atomic;
  if (own_.kind != atomic) need = own_.kind == load ? &CodeSequence::load : &CodeSequence::store;
  if (own_.in_shared() || (sequence_.*need).empty() || meeting(need).test(own_)) return;
  Breach breach{"scope-bits", concat(quoted(place_), " lacks ", sequence_.*need), place_, {place_}};
  for (const Scope scope : all_scopes) {
    if (scope < scope_ && own_.has_words(model_.at(scope).*need)) breach.scope = scope;
  }
  report(std::move(breach));
}

bool Rules::is_own(const Instruction& each) const {
  return !is_fence_ && (&each == &own_ || (each.number != 0 && each.number == own_.number));
}

bool Rules::is_partner(const Instruction& each) const {
  if (each.kind == barrier) return !demand_.one_address_space;
  return each.demand.is_atomic && reach_of(each) >= scope_ &&
         !(each.in_shared() && demand_.one_address_space);
}

Test Rules::partners(const Test& role) const {
  if (!is_fence_) return {};
  return [this, role](const Instruction& each) { return is_partner(each) && role(each); };
}

Counter Rules::store_counter() const {
  return model_.counts_stores_apart ? Counter::vector_store : Counter::vector;
}

Counter Rules::counter_of(const Instruction& each) const {
  if (each.kind == transfer && each.words[0].starts_with("tensor")) return Counter::tensor;
  if (each.kind == transfer && contains(each.words[0], "async")) return Counter::async;
  const bool stores =
      each.kind == store || each.kind == write_back || (each.kind == atomic && !each.returns);
  return stores ? store_counter() : Counter::vector;
}

Step Rules::completion(Counter counter) const {
  const auto queues = [this, counter](const Instruction& later) {
    if (counter == Counter::shared) return later.in_shared();
    const bool is_vector = later.is_access() || later.kind == write_back ||
                           later.kind == invalidate || later.kind == transfer;
    return is_vector && !later.in_shared() && counter_of(later) == counter;
  };
  return {queues, counter};
}

Step Rules::meeting(Need need) const {
  return {[this, need](const Instruction& each) {
    const auto meets_at = [&](Scope scope) {
      return scope >= scope_ && each.has_words(model_.at(scope).*need);
    };
    return each.kind != other && std::ranges::any_of(all_scopes, meets_at);
  }};
}

std::string Rules::quoted(std::size_t place) const {
  return concat('`', listing_[place].text, '`');
}

bool Rules::require_complete(std::string_view rule, const Paths& paths, Counter counter,
                             std::string_view doubt) {
  const auto detail = [&](const Places& path) {
    return concat(quoted(path.front()), " can be outstanding at ", quoted(path.back()));
  };
  return require(rule, paths, {completion(counter)}, detail, doubt);
}

bool Rules::require(std::string_view rule, Paths paths, const Steps& steps,
                    const std::function<std::string(const Places&)>& detail,
                    std::string_view doubt) {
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

std::string_view Rules::circumstance_of(const Breach& breach) const {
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

bool Rules::follows_own_load(const Places& path) const {
  const Instruction& start = listing_[path.front()];
  return start.kind == load && !start.demand.was_update &&
         std::ranges::none_of(path, [this](std::size_t place) {
           return !listing_[place].jumps.empty() && listing_[place].target.empty();
         });
}

void Rules::report(Breach breach) {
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
