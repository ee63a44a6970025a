// Joins a kernel's listing with those of the functions that it calls.
#include "cts/audit/audit.hpp"

namespace cts::audit {
namespace {

using Kind = Instruction::Kind;

}  // namespace

std::vector<std::string_view> Compiled::with_callees(std::string_view root) const {
  std::vector<std::string_view> names = {root};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const NumberedFunction& caller = ir_->functions().at(names[i]);
    for (unsigned number = caller.first; number < caller.end; ++number) {
      const std::string_view callee = ir_->operation(number).callee;
      if (ir_->functions().contains(callee) && bodies_.contains(callee) && !has(names, callee)) {
        names.push_back(callee);
      }
    }
  }
  return names;
}

std::vector<std::string_view> Compiled::roots() const {
  std::vector<std::string_view> roots;
  std::set<std::string_view> reached;
  for (const bool wants_kernels : {true, false}) {
    for (const auto& [name, function] : ir_->functions()) {
      if (function.is_kernel != wants_kernels || reached.contains(name)) continue;
      if (!function.is_kernel && !bodies_.contains(name)) continue;
      roots.push_back(name);
      for (const std::string_view each : with_callees(name)) reached.insert(each);
    }
  }
  return roots;
}

Listing Compiled::listing_of(std::string_view root) {
  const std::vector<std::string_view> names = with_callees(root);
  Listing listing;
  std::map<std::string_view, std::size_t> entries;
  std::map<std::string_view, std::set<std::size_t>> exits;  // its returns and tail calls
  for (const std::string_view name : names) {
    const std::size_t entry = entries[name] = listing.size();
    const unsigned first_block = listing.empty() ? 0 : listing.back().block + 1;
    for (Instruction each : function(name).listing) {
      for (std::size_t& place : each.jumps) place += entry;
      each.block += first_block;
      if (each.kind == Kind::leave && each.target.empty()) exits[name].insert(listing.size());
      listing.push_back(std::move(each));
    }
    if (!listing.empty()) listing.back().falls_through = false;
  }
  // A function returns to all its callers. That adds paths, but none that its code could tell
  // apart.
  const auto callee_at = [&](std::size_t place) {
    return ir_->operation(listing[place].number).callee;
  };
  for (std::size_t call = 0; call + 1 < listing.size(); ++call) {
    if (listing[call].kind != Kind::call || !entries.contains(callee_at(call))) continue;
    std::set<std::size_t> seen = {call};
    for (Places pending = {call}; !pending.empty();) {
      const std::size_t place = pending.back();
      pending.pop_back();
      Instruction& jump = listing[place];
      const bool is_return = ir_->operation(jump.number).kind != IrOperation::Kind::call;
      if (!is_return && !entries.contains(callee_at(place))) continue;
      jump.kind = Kind::other;
      jump.waits = {};
      jump.falls_through = false;
      if (is_return) {
        jump.jumps.push_back(call + 1);
        continue;
      }
      jump.jumps = {entries[callee_at(place)]};
      for (const std::size_t exit : exits[callee_at(place)]) {
        if (seen.insert(exit).second) pending.push_back(exit);
      }
    }
  }
  find_predecessors(listing);
  return listing;
}

}  // namespace cts::audit
