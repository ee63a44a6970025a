#include <algorithm>

#include "code_rules.hpp"
#include "cts/text.hpp"
#include "topics/lowering/reading/paths.hpp"

namespace cts::lowering {
namespace {

using Kind = Instruction::Kind;
using Need = std::string_view CodeSequence::*;

bool has_words(const Instruction& instruction, std::string_view wanted) {
  return std::ranges::all_of(split(wanted, " "), [&](std::string_view word) {
    return std::ranges::any_of(instruction.words,
                               [&](std::string_view own) { return own.starts_with(word); });
  });
}

// The rules for one of the instructions that a probe's access became. A wait is required only where
// an access can still be outstanding, and its count need not be zero: vmcnt(2) is enough for an
// access that has two later ones queued behind it.
class AtomicRules {
 public:
  AtomicRules(const Probe& probe, const Listing& listing, const MemoryModel& model,
              std::size_t place, Violations& found)
      : listing_(listing),
        model_(model),
        place_(place),
        atomic_(listing[place]),
        // No thread outside the workgroup can reach its shared memory.
        scope_(in_shared(atomic_) ? std::min(probe.access.scope, Scope::workgroup)
                                  : probe.access.scope),
        sequence_(model.at(scope_)),
        found_(found) {}

  // Of a split barrier, the signal releases and the wait acquires.
  [[nodiscard]] bool can_release() const {
    const std::string_view name = atomic_.words[0];
    return atomic_.kind != Kind::barrier || name == "s_barrier" ||
           name.starts_with("s_barrier_signal");
  }
  [[nodiscard]] bool can_acquire() const {
    const std::string_view name = atomic_.words[0];
    return !contains(name, "barrier") || name == "s_barrier" || name == "s_barrier_wait";
  }

  // Each kind of transfer has a counter of its own.
  void check_transfer(std::size_t transfer) const {
    const std::string_view name = listing_[transfer].words[0];
    const Counter counter = name.starts_with("tensor") ? Counter::tensor
                            : contains(name, "async")  ? Counter::async
                                                       : Counter::vector;
    if (!keeps_order(transfer, place_)) return;
    require(on_every_path(listing_, transfer, {completion(counter)}, place_), "transfer-wait",
            quoted(transfer), " can be outstanding at ", quoted(place_));
  }

  void check_pcie() const {
    require(!needs_more_than_pcie(atomic_), "pcie", "PCIe carries the call's operation, but not ",
            quoted(place_));
  }

  void check_scope_bits() const {
    if (!atomic_.is_access()) return;
    Need need = &CodeSequence::atomic;
    if (atomic_.kind != Kind::atomic)
      need = atomic_.kind == Kind::load ? &CodeSequence::load : &CodeSequence::store;
    if (within_wave() || in_shared(atomic_) || (sequence_.*need).empty()) return;
    if (require(meeting(need).test(atomic_), "scope-bits", quoted(place_), " lacks ",
                sequence_.*need))
      return;
    for (const Scope scope : all_scopes) {
      if (scope < scope_ && has_words(atomic_, model_.at(scope).*need)) found_.back().scope = scope;
    }
  }

  // `earlier` is a store that the write-back has to cover, or none for whatever came before.
  void check_write_back(std::optional<std::size_t> earlier) const {
    if (within_wave() || sequence_.write_back.empty()) return;
    const Step write_back = meeting(&CodeSequence::write_back);
    if (require(on_every_path(listing_, earlier, {write_back}, place_), "write-back",
                quoted(place_), " needs `", sequence_.write_back, "` first, after every store")) {
      require(on_every_path(listing_, earlier, {write_back, completion(store_counter())}, place_),
              "write-back-wait", "the write-back can be outstanding at ", quoted(place_));
      if (!earlier || sequence_.cache_operations_keep_order) return;
      require(on_every_path(listing_, earlier, {completion(store_counter()), write_back}, place_),
              "wait-before-write-back", quoted(*earlier), " can be outstanding at the write-back");
    }
  }

  // A store or read-modify-write that was repeated would not be atomic.
  void check_replay(std::size_t earlier) const {
    const Instruction& access = listing_[earlier];
    if (!model_.replays || !atomic_.is_access() || in_shared(atomic_) || in_shared(access)) return;
    const Step translated{[&](const Instruction& each) {
      return each.text == "s_wait_xcnt 0x0" ||
             each.waits[static_cast<int>(vector_counter(access))] == 0U;
    }};
    require(on_every_path(listing_, earlier, {translated}, place_), "replay-wait", "a fault of ",
            quoted(earlier), " can repeat ", quoted(place_));
  }

  void check_earlier(std::size_t earlier) const {
    if (!keeps_order(earlier, place_) || within_wave()) return;
    const Instruction& access = listing_[earlier];
    // Shared memory performs a wave's operations in order.
    if (in_shared(access) ? in_shared(atomic_) : !sequence_.release_waits) return;
    const Counter counter = in_shared(access) ? Counter::shared : vector_counter(access);
    require(on_every_path(listing_, earlier, {completion(counter)}, place_), "release-wait",
            quoted(earlier), " can be outstanding at ", quoted(place_));
  }

  void check_later(std::size_t later) const {
    if (!keeps_order(place_, later) || within_wave() || in_shared(listing_[later])) return;
    if (atomic_.kind == Kind::barrier) return check_invalidates({}, later);
    std::vector<Step> completions;
    if (!in_shared(atomic_) && sequence_.acquire_waits) {
      completions.push_back(completion(vector_counter(atomic_)));
    }
    if (atomic_.space != Space::global && atomic_.space != Space::buffer &&
        model_.mode.has_shared_memory) {
      completions.push_back(completion(Counter::shared));
    }
    for (const Step& complete : completions) {
      if (require(on_every_path(listing_, place_, {complete}, later), "acquire-wait",
                  quoted(place_), " can be outstanding at ", quoted(later))) {
        check_invalidates({complete}, later);
      }
    }
  }

 private:
  void check_invalidates(const std::vector<Step>& complete, std::size_t later) const {
    if (listing_[later].kind != Kind::load) return;
    std::vector<Step> all = complete;
    for (const Need need : {&CodeSequence::far_invalidate, &CodeSequence::near_invalidate}) {
      if ((sequence_.*need).empty()) continue;
      all.push_back(meeting(need));
      std::vector<Step> this_one = complete;
      this_one.push_back(all.back());
      if (!require(on_every_path(listing_, place_, this_one, later), "invalidate", quoted(later),
                   " needs `", sequence_.*need, "` first, once ", quoted(place_), " is complete")) {
        return;
      }
    }
    require(on_every_path(listing_, place_, all, later), "invalidate-order", '`',
            sequence_.far_invalidate, "` must come before `", sequence_.near_invalidate, '`');
    if (sequence_.cache_operations_keep_order) return;
    all.push_back(completion(Counter::vector));
    require(on_every_path(listing_, place_, all, later), "invalidate-wait",
            "the invalidate can be outstanding at ", quoted(later));
  }

  [[nodiscard]] bool keeps_order(std::size_t first, std::size_t second) const {
    return require(!can_reach(listing_, second, first), "program-order", quoted(first),
                   " has moved after ", quoted(second));
  }

  static bool in_shared(const Instruction& access) { return access.space == Space::shared; }
  [[nodiscard]] bool within_wave() const { return scope_ < Scope::workgroup; }

  [[nodiscard]] Counter store_counter() const {
    return model_.counts_stores_apart ? Counter::vector_store : Counter::vector;
  }

  [[nodiscard]] Counter vector_counter(const Instruction& instruction) const {
    const bool loads = instruction.kind == Kind::load || instruction.kind == Kind::invalidate ||
                       (instruction.kind == Kind::atomic && instruction.returns);
    return loads ? Counter::vector : store_counter();
  }

  [[nodiscard]] Step completion(Counter counter) const {
    const auto queues = [this, counter](const Instruction& later) {
      if (counter == Counter::shared) return in_shared(later);
      const bool is_vector =
          later.is_access() || later.kind == Kind::write_back || later.kind == Kind::invalidate;
      return is_vector && !in_shared(later) && vector_counter(later) == counter;
    };
    return {queues, counter};
  }

  // An instruction that meets this need at the atomic's scope, or at a wider one.
  [[nodiscard]] Step meeting(Need need) const {
    return {[this, need](const Instruction& instruction) {
      const auto meets_at = [&](Scope scope) {
        return scope >= scope_ && has_words(instruction, model_.at(scope).*need);
      };
      return std::ranges::any_of(all_scopes, meets_at);
    }};
  }

  [[nodiscard]] std::string quoted(std::size_t place) const {
    return std::string("`").append(listing_[place].text).append("`");
  }

  template <class... Parts>
  bool require(bool holds, std::string_view rule, const Parts&... detail) const {
    if (!holds) found_.push_back({rule, concat(detail...)});
    return holds;
  }

  const Listing& listing_;
  const MemoryModel& model_;
  std::size_t place_;
  const Instruction& atomic_;
  Scope scope_;
  const CodeSequence& sequence_;
  Violations& found_;
};

Places neighbours(const Probe& probe, const Listing& listing, Kind kind, unsigned width) {
  Places places = accesses(listing, kind, probe.neighbours_space(), width);
  if (places.empty()) throw Unreadable("an access beside the atomic is not recognised");
  return places;
}

void check_ordering(const Probe& probe, const Listing& listing, const AtomicRules& rules) {
  const bool releases = probe.releases() && rules.can_release();
  if (releases && probe.covers(Space::global)) rules.check_write_back({});
  for (std::size_t i = 0; i < listing.size() && rules.can_release(); ++i) {
    if (listing[i].kind == Kind::transfer) rules.check_transfer(i);
  }
  if (probe.follows_store()) {
    for (const std::size_t store : neighbours(probe, listing, Kind::store, probe.width())) {
      rules.check_earlier(store);
    }
  }
  if (!probe.has_payload()) return;
  const bool is_global = probe.surroundings == Surroundings::global;
  for (const Kind kind : {Kind::load, Kind::store}) {
    if (releases) {
      for (const std::size_t earlier : neighbours(probe, listing, kind, probe.width_before())) {
        rules.check_earlier(earlier);
        rules.check_replay(earlier);
        if (kind == Kind::store && is_global) rules.check_write_back(earlier);
      }
    }
    if (probe.acquires() && rules.can_acquire() && (kind == Kind::load || is_global)) {
      for (const std::size_t later : neighbours(probe, listing, kind, probe.width_after())) {
        rules.check_later(later);
      }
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
      return each.waits[static_cast<int>(Counter::scalar)] == 0U ||
             (sets_flag && each.text.starts_with("s_barrier_wait"));
    }};
    if (on_every_path(listing, i, {waits}, user - listing.begin())) continue;
    found.push_back({"result-wait",
                     concat('`', listing[i].text, "` can be outstanding at `", user->text, '`')});
  }
}

// No acquire invalidates the scalar cache.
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

Violations check_amdgpu(const Probe& probe, const Listing& listing, const MemoryModel& model) {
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
    const AtomicRules rules(probe, listing, model, place, found);
    rules.check_scope_bits();
    if (probe.access.any_memory) rules.check_pcie();
    check_ordering(probe, listing, rules);
  }
  if (probe.surroundings == Surroundings::variable) check_vector_load(probe, listing, found);
  check_not_merged(probe, listing, atomics, found);
  return found;
}

}  // namespace cts::lowering
