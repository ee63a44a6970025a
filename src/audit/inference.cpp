// What machine code alone says of the source's synchronization.
#include "cts/audit/rules.hpp"

namespace cts::audit {
namespace {

using Kind = Instruction::Kind;

// The widest scope, from agent scope on, whose code sequence has this instruction.
std::optional<Scope> scope_of(const Instruction& each, const MemoryModel& model,
                              std::string_view CodeSequence::* need) {
  for (const Scope scope : {Scope::system, Scope::agent}) {
    const std::string_view words = model.at(scope).*need;
    if (!words.empty() && each.has_words(words)) return scope;
  }
  return std::nullopt;
}

// Where there are two invalidates, the one of the farther cache gives the scope.
std::optional<Scope> scope_of_invalidate(const Instruction& each, const MemoryModel& model) {
  for (const Scope scope : {Scope::system, Scope::agent}) {
    const CodeSequence& sequence = model.at(scope);
    const bool has_two = !sequence.far_invalidate.empty();
    if (each.has_words(has_two ? sequence.far_invalidate : sequence.near_invalidate)) return scope;
  }
  return std::nullopt;
}

}  // namespace

std::size_t infer_demands(Listing& listing, const MemoryModel& model) {
  std::size_t count = 0;
  for (Instruction& each : listing) {
    // A buffer is mostly the stack, and an order may be limited to global memory.
    Demand& demand =
        each.demand = {.is_ordered = each.space == Space::global || each.space == Space::generic,
                       .orders_shared = false,
                       .is_inferred = true};
    std::optional<Scope> scope;
    if (each.kind == Kind::write_back) {
      scope = scope_of(each, model, &CodeSequence::write_back);
      demand.releases = scope.has_value();
    } else if (each.kind == Kind::invalidate) {
      scope = scope_of_invalidate(each, model);
      demand.acquires = scope.has_value();
    } else if (each.is_access() && demand.is_ordered) {
      if (each.kind == Kind::load) scope = scope_of(each, model, &CodeSequence::load);
      if (each.kind == Kind::store) scope = scope_of(each, model, &CodeSequence::store);
      if (each.kind == Kind::atomic) scope = scope_of(each, model, &CodeSequence::atomic);
      // Not every target has bits for a read-modify-write's scope.
      if (each.kind == Kind::atomic && !scope && model.agent.atomic.empty()) {
        scope = model.system.atomic.empty() ? Scope::system : Scope::agent;
      }
      demand.is_atomic = scope.has_value();
    }
    demand.scope = scope.value_or(Scope::singlethread);
    count += demand.releases || demand.acquires ? 1 : 0;
  }
  return count;
}

}  // namespace cts::audit
