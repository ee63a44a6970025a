#include <algorithm>

#include "cts/text.hpp"
#include "cts/words.hpp"
#include "topics/lowering/probes/probe.hpp"
#include "topics/lowering/reading/ir.hpp"

namespace cts::lowering {
namespace {

// What may stand for an operation, besides a compare-exchange loop.
Words spellings(Operation operation, Format format) {
  const OperationInfo::IrNames& names = info(operation).ir;
  std::string_view own = format.is_float() ? names.for_floats : names.for_unsigned;
  if (format.kind == Format::Kind::signed_integer || own.empty()) own = names.for_signed;
  return split(own, " ");
}

bool is_at_least(Order given, Order asked) {
  return given == Order::seq_cst ||
         (asked != Order::seq_cst && (is_acquire(given) || !is_acquire(asked)) &&
          (is_release(given) || !is_release(asked)));
}

void check_scope(Scope asked, const IrAtomic& atomic, Violations& found) {
  // No thread outside the workgroup can reach its shared memory.
  if (atomic.in_shared) asked = std::min(asked, Scope::workgroup);
  // A name that the suite does not know may be any scope. Only old intrinsics' numbers have to
  // pass.
  if (atomic.scope ? *atomic.scope < asked : !atomic.scope_is_number)
    found.push_back({"scope", atomic.text, atomic.scope});
}

void check_order(Order asked, Order on_failure, const IrAtomic& atomic, Violations& found,
                 bool may_order_one_space = false) {
  if (!is_at_least(atomic.order, asked) || !is_at_least(atomic.failure_order, on_failure)) {
    found.push_back({"order", atomic.text});
  }
  // HIP has one happens-before relation for all address spaces.
  if (atomic.one_address_space && !may_order_one_space &&
      (asked != Order::relaxed || on_failure != Order::relaxed)) {
    found.push_back({"address-spaces", atomic.text});
  }
}

void check_operation(const KernelSpec& call, const IrAtomic& atomic, Violations& found) {
  const ApiInfo& api = info(call.api);
  const TypeInfo& type = info(call.type);
  const bool is_loop = atomic.operation == "cmpxchg" && !api.is_load_or_store() &&
                       api.operation != Operation::compare_exchange;
  // A loop or a wrapper can work on the word around a narrow cell, and on a pair by its halves.
  const bool may_widen = atomic.operation == "cmpxchg" || !api.is_builtin();
  const bool width_fits = atomic.width == 0 || atomic.width == type.bytes() * 8 ||
                          atomic.width == type.format.width ||
                          (may_widen && atomic.width == 32 && type.bytes() < 4);
  const bool needs_strong = api.returns_flag() && !call.weak;
  if (!(is_loop || has(spellings(api.operation, type.format), atomic.operation)) || !width_fits ||
      (atomic.weak && needs_strong)) {
    found.push_back({"operation", atomic.text});
  }
}

}  // namespace

Violations check_call(const KernelSpec& call, const std::vector<IrAtomic>& atomics) {
  Violations found;
  bool recognised = false;
  for (const IrAtomic& atomic : atomics) {
    check_scope(call.scope, atomic, found);
    if (call.is_volatile && !atomic.is_volatile) found.push_back({"volatile", atomic.text});
    // The load that a loop starts with orders nothing.
    if (atomic.operation == "load" && !info(call.api).is_load_or_store()) continue;
    recognised = true;
    check_operation(call, atomic, found);
    // OpenCL has a happens-before relation for each.
    check_order(call.order, call.failure_order, atomic, found,
                info(call.api).family == Family::opencl && call.order != Order::seq_cst);
    if (call.any_memory && (contains(atomic.text, "!amdgpu.no.fine.grained.memory") ||
                            contains(atomic.text, "!amdgpu.no.remote.memory"))) {
      found.push_back({"any-memory", atomic.text});
    }
  }
  if (!recognised) found.push_back({"atomic-kept", "no atomic of the call is recognised"});
  return found;
}

Violations check_barrier(const BarrierInfo& barrier, const std::vector<IrAtomic>& atomics) {
  const std::string_view kind = barrier.role == BarrierInfo::transfer ? "transfer" : "barrier";
  const auto is_it = [&](const IrAtomic& atomic) { return atomic.operation == kind; };
  const auto first = std::ranges::find_if(atomics, is_it);
  if (first == atomics.end()) return {{"atomic-kept", concat("no ", kind, " is recognised")}};
  Violations found;
  const auto last = std::find_if(atomics.rbegin(), atomics.rend(), is_it).base();
  for (const Order order : {Order::release, Order::acquire}) {
    const auto is_fence = [&](const IrAtomic& atomic) {
      return check_fence(order, barrier.scope, {atomic}).empty();
    };
    const bool is_before = order == Order::release && barrier.role != BarrierInfo::transfer;
    if (is_before ? std::any_of(atomics.begin(), last, is_fence)
                  : std::any_of(first, atomics.end(), is_fence))
      continue;
    found.push_back({"order", concat("no fence ", is_before ? "before" : "after", " the ", kind,
                                     " is the ", word_for(barrier.scope), "'s ", word_for(order))});
  }
  return found;
}

Violations check_fence(Order order, Scope scope, const std::vector<IrAtomic>& atomics) {
  Violations found;
  if (order == Order::relaxed) return found;
  for (const IrAtomic& atomic : atomics) {
    if (atomic.operation != "fence") found.push_back({"operation", atomic.text});
    check_scope(scope, atomic, found);
    check_order(order, Order::relaxed, atomic, found);
  }
  if (atomics.empty()) found.push_back({"atomic-kept", "no fence is recognised"});
  return found;
}

}  // namespace cts::lowering
