// The state and the helpers that the rules share.
#pragma once

#include <algorithm>
#include <set>

#include "cts/audit/paths.hpp"
#include "cts/audit/rules.hpp"
#include "cts/text.hpp"

namespace cts::audit {

using Need = std::string_view CodeSequence::*;
using Steps = std::vector<Step>;
using enum Instruction::Kind;

// No thread outside the workgroup can reach its shared memory.
inline Scope reach_of(const Instruction& each) {
  return each.in_shared() ? std::min(each.demand.scope, Scope::workgroup) : each.demand.scope;
}

inline bool is_in_global(const Instruction& each) {
  return each.is_access() && each.demand.is_ordered && !each.in_shared();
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

  void check();

 private:
  // In release_rules.cpp.
  void check_release();
  void check_store_before_load();
  void check_complete_before(const Test& is_goal, const Test& is_earlier);
  void check_transfers();
  void check_write_back(const Test& publishes);
  void check_write_back_wait(const Paths& all, const Steps& steps);
  [[nodiscard]] bool is_dirtying(const Instruction& each) const;
  void check_replay();

  // In acquire_rules.cpp.
  void check_acquire();
  [[nodiscard]] bool has_to_complete(const Instruction& access, Counter counter) const;
  void check_invalidates(Paths paths, const Steps& complete);
  void check_scalar_loads();

  void check_program_order();
  void check_scope_bits();
  // One atomic can become a loop of several instructions.
  [[nodiscard]] bool is_own(const Instruction& each) const;
  [[nodiscard]] bool is_partner(const Instruction& each) const;
  // An atomic or a barrier with a demand of its own needs none.
  [[nodiscard]] Test partners(const Test& role) const;
  [[nodiscard]] Counter store_counter() const;
  // Of a vector instruction.
  [[nodiscard]] Counter counter_of(const Instruction& each) const;
  [[nodiscard]] Step completion(Counter counter) const;
  // An instruction that meets this need at this scope, or at a wider one.
  [[nodiscard]] Step meeting(Need need) const;
  [[nodiscard]] std::string quoted(std::size_t place) const;
  bool require_complete(std::string_view rule, const Paths& paths, Counter counter,
                        std::string_view doubt = {});
  bool require(std::string_view rule, Paths paths, const Steps& steps,
               const std::function<std::string(const Places&)>& detail,
               std::string_view doubt = {});
  [[nodiscard]] std::string_view circumstance_of(const Breach& breach) const;
  // Whether the path starts at a load of the source, and in the function in which it ends.
  [[nodiscard]] bool follows_own_load(const Places& path) const;
  // What is certain takes the place of what is in doubt.
  void report(Breach breach);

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

}  // namespace cts::audit
