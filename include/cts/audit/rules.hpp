// The memory model's rules for AMDGPU machine code. docs/audit.md lists them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cts/audit/listing.hpp"
#include "cts/audit/memory_models.hpp"

namespace cts::audit {

struct Breach {
  std::string_view rule;
  std::string detail;
  std::size_t place;  // of the atomic, fence, barrier or cache operation that has the demand
  Places path;
  std::string_view doubt = {};         // why it may be harmless, if it may
  bool closes_loop = false;            // as does every other such path
  std::string_view circumstance = {};  // a word that tells one bug from another with the same rule
  std::optional<Scope> scope = {};     // that the code has, if it is too narrow
};

struct Verdict {
  std::vector<Breach> breaches;  // at most one for each place and rule
  Places unfinished;             // their paths lead through code that is not in the listing
};

// Whether an atomic or a barrier can take that role. Of a split barrier, the signal releases and
// the wait acquires.
bool can_release(const Instruction& each);
bool can_acquire(const Instruction& each);

// Checks each instruction's demand. A wait is required only where an access can still be
// outstanding, and its count need not be zero: vmcnt(2) is enough for an access that has two later
// ones queued behind it.
Verdict apply_rules(const Listing& listing, const MemoryModel& model);

// For a binary. A write-back stands for a release, and an invalidate for an acquire. Returns how
// many there are, of agent scope or wider.
std::size_t infer_demands(Listing& listing, const MemoryModel& model);

}  // namespace cts::audit
