#include <algorithm>

#include "code_rules.hpp"
#include "cts/text.hpp"
#include "paths.hpp"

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

// The rules for one of the instructions that a probe's access became.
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

  void check_scope_bits() const {
    Need need = &CodeSequence::atomic;
    if (atomic_.kind != Kind::atomic)
      need = atomic_.kind == Kind::load ? &CodeSequence::load : &CodeSequence::store;
    if (within_wave() || in_shared(atomic_) || (sequence_.*need).empty()) return;
    require(meeting(need).test(atomic_), "scope-bits", quoted(place_), " lacks ", sequence_.*need);
  }

  // `earlier` is a store that the write-back has to cover, or none for whatever came before.
  void check_write_back(std::optional<std::size_t> earlier) const {
    if (within_wave() || sequence_.write_back.empty()) return;
    const Step write_back = meeting(&CodeSequence::write_back);
    if (require(on_every_path(listing_, earlier, {write_back}, place_), "write-back",
                quoted(place_), " needs `", sequence_.write_back, "` first, after every store")) {
      require(on_every_path(listing_, earlier, {write_back, completion(store_counter())}, place_),
              "write-back-wait", "the write-back can be outstanding at ", quoted(place_));
    }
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
    std::vector<Step> completions;
    if (!in_shared(atomic_) && sequence_.acquire_waits) {
      completions.push_back(completion(vector_counter(atomic_)));
    }
    if (atomic_.space != Space::global && model_.mode.has_shared_memory) {
      completions.push_back(completion(Counter::shared));
    }
    for (const Step& complete : completions) {
      if (require(on_every_path(listing_, place_, {complete}, later), "acquire-wait",
                  quoted(place_), " can be outstanding at ", quoted(later)) &&
          listing_[later].kind == Kind::load) {
        check_invalidates(complete, later);
      }
    }
  }

 private:
  void check_invalidates(const Step& complete, std::size_t later) const {
    std::vector<Step> all = {complete};
    for (const Need need : {&CodeSequence::far_invalidate, &CodeSequence::near_invalidate}) {
      if ((sequence_.*need).empty()) continue;
      all.push_back(meeting(need));
      if (!require(on_every_path(listing_, place_, {complete, all.back()}, later), "invalidate",
                   quoted(later), " needs `", sequence_.*need, "` first, once ", quoted(place_),
                   " is complete")) {
        return;
      }
    }
    require(on_every_path(listing_, place_, all, later), "invalidate-order", '`',
            sequence_.far_invalidate, "` must come before `", sequence_.near_invalidate, '`');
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
      return meets_at(Scope::workgroup) || meets_at(Scope::agent) || meets_at(Scope::system);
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
  if (probe.releases()) rules.check_write_back({});
  if (probe.follows_store()) {
    for (const std::size_t store : neighbours(probe, listing, Kind::store, probe.width())) {
      rules.check_earlier(store);
    }
  }
  if (!probe.has_payload()) return;
  const bool is_global = probe.surroundings == Surroundings::global;
  for (const Kind kind : {Kind::load, Kind::store}) {
    if (probe.releases()) {
      for (const std::size_t earlier : neighbours(probe, listing, kind, probe.width_before())) {
        rules.check_earlier(earlier);
        if (kind == Kind::store && is_global) rules.check_write_back(earlier);
      }
    }
    if (probe.acquires() && (kind == Kind::load || is_global)) {
      for (const std::size_t later : neighbours(probe, listing, kind, probe.width_after())) {
        rules.check_later(later);
      }
    }
  }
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
  // Counting the active lanes is how one of them is chosen to act for all.
  const auto counts_lanes = [](const Instruction& each) {
    return each.text.starts_with("v_mbcnt");
  };
  if (probe.access.is_volatile && std::ranges::any_of(listing, counts_lanes)) {
    found.push_back({"not-merged", "a wave's volatile atomics have become one"});
  }
}

}  // namespace

Violations check_amdgpu(const Probe& probe, const Listing& listing, const MemoryModel& model) {
  const Places atomics = atomics_of(probe, listing);
  if (atomics.empty()) return {{"atomic-kept", "no instruction performs the call's atomic"}};
  Violations found;
  for (const std::size_t place : atomics) {
    const AtomicRules rules(probe, listing, model, place, found);
    rules.check_scope_bits();
    check_ordering(probe, listing, rules);
  }
  check_not_merged(probe, listing, atomics, found);
  return found;
}

}  // namespace cts::lowering
