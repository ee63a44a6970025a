// Deletes each required wait, invalidate and write-back of a source's kernels in turn, and prints
// whether the audit reports that. What is required is decided here, without the audit's rules.
//
// usage: audit-deletions TARGET COMPILER ARGUMENT...
#include <algorithm>
#include <iostream>
#include <utility>

#include "cts/audit/audit.hpp"
#include "cts/commands.hpp"

namespace cts::audit {
namespace {

using Kind = Instruction::Kind;

bool is_cache_operation(const Instruction& each) {
  return each.kind == Kind::write_back || each.kind == Kind::invalidate;
}

// What a fence's or an atomic's code sequence is made of, and the arithmetic among that.
bool is_in_sequence(const Instruction& each) {
  return is_cache_operation(each) || each.kind == Kind::fence ||
         (each.kind == Kind::other && each.target.empty());
}

// Whether a store, load or write-back that `counter` counts can be unfinished just before `place`.
bool is_pending(const Listing& listing, std::size_t place, Counter counter,
                const MemoryModel& model) {
  std::set<std::size_t> seen;
  for (Places pending = listing[place].predecessors; !pending.empty();) {
    const Instruction& each = listing[pending.back()];
    const bool is_new = seen.insert(pending.back()).second;
    pending.pop_back();
    if (!is_new || each.wait_for(counter) == 0U) continue;
    const bool reads = each.kind == Kind::load || (each.kind == Kind::atomic && each.returns);
    const Counter own = each.in_shared()                      ? Counter::shared
                        : reads || !model.counts_stores_apart ? Counter::vector
                                                              : Counter::vector_store;
    const bool is_on_stack = !each.space || each.space == Space::buffer;
    if (own == counter && ((each.is_access() && !is_on_stack) || each.kind == Kind::write_back))
      return true;
    pending.insert(pending.end(), each.predecessors.begin(), each.predecessors.end());
  }
  return false;
}

// Every cache operation is required. A wait is, if it stands in the code sequence of a fence or an
// ordered atomic, and if without it an access is unfinished at the end of that sequence.
bool is_required(Listing& listing, std::size_t place, const MemoryModel& model) {
  Instruction& deleted = listing[place];
  if (deleted.is_inline_assembly || !deleted.is_wait()) return is_cache_operation(deleted);
  std::size_t first = place;
  std::size_t last = place;
  while (first > 0 && is_in_sequence(listing[first])) --first;
  while (last + 1 < listing.size() && is_in_sequence(listing[last])) ++last;
  Scope scope = Scope::singlethread;
  for (std::size_t i = first; i <= last; ++i) {
    const Demand& demand = listing[i].demand;
    if ((demand.releases && i > first) ||
        (demand.acquires && i < last && listing[first].is_access() &&
         listing[first].demand.is_atomic)) {
      scope = std::max(scope, demand.scope);
    }
  }
  if (scope < Scope::workgroup) return false;
  const auto waits = std::exchange(deleted.waits, {});
  const bool is_missed = std::ranges::any_of(
      std::array{Counter::vector, Counter::vector_store, Counter::shared}, [&](Counter counter) {
        return waits.at(static_cast<std::size_t>(counter)) == 0U &&
               (counter == Counter::shared || model.at(scope).release_waits) &&
               is_pending(listing, last, counter, model);
      });
  deleted.waits = waits;
  return is_missed;
}

void run(const std::string& target, const Command& command) {
  const auto [ending, code] = compile_numbered(
      {}, with(command, {"--cuda-device-only", "--offload-arch=" + target, "-S", "-o", "-"}),
      target);
  if (!code) throw MachineError(ending.complaint());
  const std::vector<const MemoryModel*> models = models_of(architecture_of(target));
  for (const std::string_view kernel : code->roots()) {
    const std::string_view body = code->body_of(kernel);
    const std::size_t before = code->audit({kernel}).diagnostics.size();
    Listing listing = code->listing_of(kernel);
    if (listing.size() != read_assembly(body).size()) continue;  // it calls other functions
    for (std::size_t place = 0; place < listing.size(); ++place) {
      if (!is_required(listing, place, *models.front())) continue;
      const std::string_view text = listing[place].text;
      const std::string spoiled = std::string(body).erase(text.data() - body.data(), text.size());
      const std::vector<Diagnostic> found =
          Compiled(code->ir(), spoiled, models).audit({kernel}).diagnostics;
      const bool is_error =
          std::ranges::any_of(found, [](const Diagnostic& each) { return each.doubt.empty(); });
      std::cout << (found.size() <= before ? "missed"
                    : is_error             ? "error"
                                           : "warning")
                << '\t' << text << '\t' << kernel << '\n';
    }
  }
}

}  // namespace
}  // namespace cts::audit

int main(int argc, char** argv) {
  try {
    if (argc < 4) throw cts::BadInput("usage: audit-deletions TARGET COMPILER ARGUMENT...");
    cts::audit::run(argv[1], {argv + 2, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
