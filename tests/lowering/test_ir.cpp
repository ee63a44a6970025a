// The IR reader and its rules, on right and wrong forms of a call.
#include <catch2/catch_test_macros.hpp>

#include "verdicts.hpp"

namespace cts::lowering {
namespace {

std::vector<IrAtomic> atomics_in(const std::string& body) {
  return IrModule("define void @f() {\n" + body + "\n}\n").with_callees("f").atomics;
}

struct Row {
  KernelSpec call;
  std::string ir;
  std::string broken_rules;
};

void check_rows(const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    INFO(row.ir);
    CHECK(rules_in(check_call(row.call, atomics_in(row.ir))) == row.broken_rules);
  }
}

TEST_CASE("A builtin's atomic may be stronger than asked, and no weaker") {
  const KernelSpec min{Api::api___hip_atomic_fetch_min, Type::u32, Scope::agent, Order::acquire};
  KernelSpec strict = min;
  strict.is_volatile = strict.any_memory = true;
  const std::string umin = "%1 = atomicrmw umin ptr getelementptr (i8, ptr @g, i64 8), i32 %0 ";
  check_rows({
      {min, umin + "syncscope(\"agent\") acquire, align 4", ""},
      {min, umin + "seq_cst, align 4", ""},
      {min, umin + "syncscope(\"workgroup\") acquire", "scope"},
      {min, umin + "syncscope(\"block\") acq_rel", "scope"},
      {min, umin + "syncscope(\"agent\") release", "order"},
      {min, umin + "monotonic", "order"},
      {min, umin + "syncscope(\"agent-one-as\") acquire", "address-spaces"},
      {min, umin + "syncscope(\"one-as\") acquire", "address-spaces"},
      {min, "%1 = atomicrmw min ptr %p, i32 %0 acquire", "operation"},
      {min, "%1 = atomicrmw umin ptr %p, i64 %0 acquire", "operation"},
      {min, "%1 = load atomic i32, ptr %p acquire", "atomic-kept"},
      {min, "store i32 %0, ptr %p", "atomic-kept"},
      {strict, umin + "acquire, !amdgpu.no.remote.memory !1", "any-memory volatile"},
      {strict, "%1 = atomicrmw volatile umin ptr %p, i32 %0 acquire", ""},
  });
}

TEST_CASE("Loads, stores and compare-exchanges have rules of their own") {
  const KernelSpec load{Api::api___hip_atomic_load, Type::f64, Scope::agent, Order::consume};
  const KernelSpec store{Api::api___hip_atomic_store, Type::i16, Scope::system, Order::seq_cst};
  const KernelSpec strong{Api::api___hip_atomic_compare_exchange_strong, Type::u32, Scope::agent,
                          Order::release, Order::acquire};
  check_rows({
      {load, "%1 = load atomic i64, ptr %p acquire, align 8", ""},
      {load, "%1 = load atomic double, ptr %p monotonic", "order"},
      {load, "%1 = load atomic double, ptr %p unordered", "atomic-kept"},
      {load, "%1 = load atomic float, ptr %p acquire", "operation"},
      {store, "store atomic i16 %0, ptr %p seq_cst, align 2", ""},
      {store, "store atomic i16 %0, ptr %p release", "order"},
      {strong, "%2 = cmpxchg ptr %p, i32 %0, i32 %1 release acquire", ""},
      {strong, "%2 = cmpxchg ptr %p, i32 %0, i32 %1 release monotonic", "order"},
      {strong, "%2 = cmpxchg weak ptr %p, i32 %0, i32 %1 release acquire", "operation"},
  });
}

TEST_CASE("A wrapper may use an equivalent operation, a loop, an intrinsic or inline PTX") {
  const KernelSpec sub{Api::api_atomicSub, Type::f32};
  const KernelSpec inc{Api::api_atomicInc, Type::u32};
  const KernelSpec max{Api::api_atomicMax_system, Type::i32, Scope::system};
  const KernelSpec umax{Api::api_atomicMax_system, Type::u32, Scope::system};
  const KernelSpec pair{Api::api_atomicAdd, Type::f16x2};
  const std::string increment =
      "%1 = call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %p, i32 %0, i32 0, ";
  const std::string nvvm = "%1 = tail call i32 @llvm.nvvm.atomic.max.gen.i.";
  check_rows({
      {sub, "%1 = atomicrmw fadd ptr %p, float %0 monotonic", ""},
      {sub, "%1 = atomicrmw add ptr %p, i32 %0 monotonic", "operation"},
      {sub,
       "%1 = load atomic i32, ptr %p monotonic\n%2 = cmpxchg weak ptr %p, i32 %1, i32 %0 monotonic "
       "monotonic",
       ""},
      {sub, "%1 = atomicrmw fsub ptr addrspace(3) %p, float %0 syncscope(\"workgroup\") monotonic",
       ""},
      {inc, increment + "i32 noundef 1, i1 false)", ""},
      {inc, increment + "i32 0, i1 false)", "scope"},
      {max, nvvm + "sys.i32.p0(ptr %p, i32 %0)", ""},
      {max, nvvm + "cta.i32.p0(ptr %p, i32 %0)", "scope"},
      {umax, nvvm + "sys.i32.p0(ptr %p, i32 %0)", "operation"},
      {pair, "%1 = atomicrmw fadd ptr %p, <2 x half> %0 monotonic", ""},
      {pair, R"(%1 = call i32 asm sideeffect "{ atom.add.noftz.f16x2 $0,[$1],$2; }", "=r,l,r"())",
       ""},
  });
}

TEST_CASE("A fence has an order and a scope") {
  const auto with = [](const std::string& ir) {
    return rules_in(check_fence(Order::seq_cst, Scope::agent, atomics_in(ir)));
  };
  CHECK(with("fence syncscope(\"agent\") seq_cst").empty());
  CHECK(with("fence acq_rel") == "order");
  CHECK(with("tail call void @llvm.nvvm.membar.gl()").empty());
  CHECK(with("tail call void @llvm.nvvm.membar.cta()") == "scope");
  CHECK(with("ret void") == "atomic-kept");
}

TEST_CASE("A function has the atomics of those that it calls") {
  const IrModule module(
      "define void @f() {\n  call void @g()\n  call void @g()\n  call void @library()\n}\n"
      "define internal void @g() {\n  fence acquire\n  call void @f()\n}\n"
      "define void @unused() {\n  fence release\n}\ndeclare void @library()\n");
  const IrFunction whole = module.with_callees("f");
  CHECK(whole.atomics.size() == 1);
  CHECK(whole.callees == std::set<std::string>{"library"});
}

TEST_CASE("A barrier has its release before it, and its acquire after it") {
  const std::string barrier = "tail call void @llvm.amdgcn.s.barrier()\n";
  const std::string fence = "fence syncscope(\"workgroup\") seq_cst\n";
  const auto broken = [](const std::string& ir) {
    return rules_in(check_barrier(whole_barrier, atomics_in(ir)));
  };
  CHECK(broken(fence + barrier + fence).empty());
  CHECK(broken(barrier + fence) == "order");
  CHECK(broken(fence + barrier) == "order");
  CHECK(broken(fence + fence) == "atomic-kept");
}

TEST_CASE("A function that takes no order has its own, and OpenCL's may order one address space") {
  const KernelSpec sync = plain_kernel(Api::api___sync_lock_test_and_set, Type::u32);
  const KernelSpec opencl{Api::api___opencl_atomic_load, Type::u32, Scope::agent, Order::acquire};
  const KernelSpec minimum = plain_kernel(Api::api___atomic_fetch_fminimum, Type::f32);
  check_rows({
      {sync, "%1 = atomicrmw xchg ptr %p, i32 %0 acquire", ""},
      {sync, "%1 = atomicrmw xchg ptr %p, i32 %0 monotonic", "order"},
      {opencl, "%1 = load atomic i32, ptr %p syncscope(\"agent-one-as\") acquire", ""},
      {minimum, "%1 = atomicrmw fminimum ptr %p, float %0 monotonic", ""},
      {minimum, "%1 = atomicrmw fmin ptr %p, float %0 monotonic", "operation"},
  });
}

TEST_CASE("A cooperative atomic has its order as a number, and its scope in metadata") {
  const KernelSpec load{Api::api___builtin_amdgcn_cooperative_atomic_load_32x4B, Type::i32,
                        Scope::agent, Order::acquire};
  const auto call = [](const std::string& rest) {
    return "%1 = call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B.p0(ptr %p, " + rest +
           ")\n}\n!1 = !{!\"agent\"}\n!2 = !{!\"workgroup\"}\n{";
  };
  check_rows({{load, call("i32 2, metadata !1"), ""},
              {load, call("i32 0, metadata !1"), "order"},
              {load, call("i32 5, metadata !2"), "scope"}});
}

}  // namespace
}  // namespace cts::lowering
