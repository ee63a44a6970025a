#include <catch2/catch_test_macros.hpp>

#include "cts/abi/value_kernels.hpp"
#include "cts/catalog/support.hpp"
#include "serial_machine.hpp"
#include "topics/values/oracle/ungated.hpp"

namespace cts::values::testing {
namespace {

using enum Api;
using enum Support::Kind;

constexpr Release oldest{.clang = {15, 0}, .hip = {5, 2}};
constexpr Release rocm_6{.clang = {18, 0}, .hip = {6, 2}};
constexpr Release current{.clang = {21, 1}, .hip = {6, 4}};
constexpr Release future{.clang = {30, 0}, .hip = {12, 0}};
constexpr Release cuda{.clang = {22, 1}, .hip = {}, .cuda = true};

Device gpu(const std::string& architecture, bool fabric = false) {
  Device device = make_device();
  device.architecture = architecture;
  device.host_atomics = device.managed_memory = device.concurrent_managed_access = true;
  device.peer = Peer{.native_atomics = true, .shares_fabric = fabric, .host_atomics = true};
  return device;
}

Support::Kind kind(const Device& device, const Release& release, Api api, Type type, Memory memory,
                   Parties parties = Parties::one_kernel) {
  return support_for({plain_kernel(api, type), memory, parties}, device, release).kind;
}

TEST_CASE("Everything gates on coarse-grained memory") {
  for (const KernelSpec& kernel : plain_kernels()) {
    for (const Memory memory :
         {Memory::device, Memory::device_variable, Memory::host_noncoherent}) {
      REQUIRE(kind(gpu("gfx90a"), oldest, kernel.api, kernel.type, memory) == gate);
    }
  }
}

TEST_CASE("An MI200 or a Radeon is not asked for what does nothing there") {
  for (const Device& device : {gpu("gfx90a"), gpu("gfx1030"), gpu("gfx1100")}) {
    CHECK(kind(device, current, api_unsafeAtomicAdd, Type::f32, Memory::fine_grained) == note);
    CHECK(kind(device, current, api_safeAtomicAdd, Type::f64, Memory::fine_grained) == gate);
    CHECK(kind(device, current, api_atomicOr, Type::u32, Memory::fine_grained) == gate);
    CHECK(kind(device, current, api_atomicOr_system, Type::u32, Memory::host_coherent) == note);
    CHECK(kind(device, current, api_atomicOr, Type::u32, Memory::managed_prefetched) == note);
    CHECK(kind(device, current, api_atomicSub_system, Type::u32, Memory::host_coherent) == gate);
    CHECK(kind(device, current, api___hip_atomic_fetch_sub, Type::u32, Memory::managed) == note);
  }
}

TEST_CASE("The instruction that the compiler picks decides, and not the function's name") {
  const auto on_host = [](const Release& release, Api api, Type type) {
    return kind(gpu("gfx90a"), release, api, type, Memory::host_registered);
  };
  CHECK(on_host(oldest, api_atomicMin_system, Type::i32) == note);
  CHECK(on_host(current, api_atomicMin_system, Type::i32) == gate);
  CHECK(on_host(current, api_atomicMin, Type::i32) == note);
  CHECK(on_host(future, api_atomicXor, Type::i32) == gate);
  CHECK(on_host(current, api___hip_atomic_fetch_min, Type::i16) == gate);
  CHECK(on_host(current, api___hip_atomic_fetch_xor, Type::i16) == note);
  Release unsafe = current;
  unsafe.unsafe_float_atomics = true;
  CHECK(on_host(current, api_atomicAdd, Type::f32) == gate);
  CHECK(on_host(unsafe, api_atomicAdd, Type::f32) == note);
}

TEST_CASE("The link decides between agents") {
  const auto with = [](const Device& device, Parties parties, Memory memory) {
    return kind(device, current, api_atomicOr_system, Type::u32, memory, parties);
  };
  Device mi300a = gpu("gfx942");
  mi300a.integrated = true;
  CHECK(with(mi300a, Parties::host_and_gpu, Memory::host_coherent) == gate);
  CHECK(with(gpu("gfx942"), Parties::host_and_gpu, Memory::host_coherent) == skip);
  CHECK(with(gpu("gfx942"), Parties::one_kernel, Memory::host_coherent) == gate);
  CHECK(with(gpu("gfx90a", true), Parties::peers, Memory::fine_grained) == gate);
  CHECK(with(gpu("gfx1100"), Parties::peers, Memory::fine_grained) == note);
  CHECK(with(gpu("gfx1400"), Parties::peers, Memory::fine_grained) == skip);
  CHECK(kind(gpu("gfx942"), rocm_6, api_atomicAdd_system, Type::f32, Memory::host_coherent,
             Parties::host_and_gpu) == note);
}

TEST_CASE("ROCm 7.0's loops are held to their results against the host") {
  constexpr Release rocm_7_0{.clang = {20, 0}, .hip = {7, 0}};
  for (const char* const architecture : {"gfx942", "gfx1201"}) {
    const auto against_host = [&](Api api, Type type) {
      return kind(gpu(architecture), rocm_7_0, api, type, Memory::host_coherent,
                  Parties::host_and_gpu);
    };
    CHECK(against_host(api_atomicAdd_system, Type::f32) == gate);
    CHECK(against_host(api_atomicMin_system, Type::i32) == gate);
    CHECK(against_host(api_atomicOr_system, Type::u32) == skip);
  }
}

TEST_CASE("Without PCIe in between, every integer atomic reaches the host's memory") {
  Device mi250x = gpu("gfx90a");
  mi250x.on_host_fabric = true;
  Device apu = gpu("gfx1151");
  apu.integrated = true;
  for (const Device& device : {mi250x, apu}) {
    CHECK(kind(device, current, api_atomicOr_system, Type::u32, Memory::host_coherent,
               Parties::host_and_gpu) == gate);
    CHECK(kind(device, current, api_unsafeAtomicAdd, Type::f32, Memory::host_coherent) == note);
    CHECK(kind(device, current, api_atomicOr_system, Type::u32, Memory::fine_grained,
               Parties::peers) == note);
  }
}

TEST_CASE("What the device lacks is skipped") {
  Device device = gpu("sm_90");
  device.host_atomics = false;
  device.peer.reset();
  const auto of = [&](Api api, Memory memory, Parties parties) {
    return kind(device, cuda, api, Type::u32, memory, parties);
  };
  CHECK(of(api_atomicAdd_system, Memory::host_coherent, Parties::host_and_gpu) == skip);
  CHECK(of(api_atomicAdd_system, Memory::host_coherent, Parties::one_kernel) == gate);
  CHECK(of(api___hip_atomic_store, Memory::host_coherent, Parties::host_and_gpu) == gate);
  CHECK(of(api___hip_atomic_store, Memory::fine_grained, Parties::peers) == skip);
  device.architecture = "gfx1100";
  CHECK(kind(device, current, api_atomicAdd, Type::u32, Memory::host_coherent) == skip);
  device.managed_memory = false;
  CHECK(kind(device, current, api___hip_atomic_load, Type::u32, Memory::managed) == skip);
}

TEST_CASE("Where nothing is promised, wrong values skip and anything else fails") {
  const auto status = [](FailureKind failure, Support::Kind support) {
    return as_far_as_promised(failed(failure, ""), {support, Reason::not_promised, "why"}).status;
  };
  CHECK(status(FailureKind::wrong_final, note) == Outcome::Status::skip);
  CHECK(status(FailureKind::stray_write, note) == Outcome::Status::fail);
  CHECK(status(FailureKind::nothing_ran, note) == Outcome::Status::fail);
  CHECK(status(FailureKind::wrong_final, gate) == Outcome::Status::fail);
  CHECK(as_far_as_promised(passed(), {note, Reason::not_promised, "why"}).message.ends_with("why"));
}

TEST_CASE("An unsafe addition may flush a float's denormals, but not a double's") {
  const auto may_flush = [](Api api, Type type, std::string_view flags = "") {
    return may_flush_denormals(plain_kernel(api, type), gpu("gfx90a"), current, flags);
  };
  CHECK_FALSE(may_flush(api_atomicAdd, Type::f32));
  CHECK(may_flush(api_unsafeAtomicAdd, Type::f32));
  CHECK(may_flush(api_atomicAdd, Type::f32, "-fatomic-ignore-denormal-mode"));
  CHECK_FALSE(may_flush(api_unsafeAtomicAdd, Type::f64));
  CHECK_FALSE(may_flush(api_atomicAdd, Type::f64, "-fatomic-ignore-denormal-mode"));
  CHECK(may_flush(api_atomicAdd, Type::f64, "-ffast-math"));
}

TEST_CASE("A function may be absent only before its release") {
  const auto may_lack = [](Api api, Type type, const Release& release) {
    return reason_for_absence(plain_kernel(api, type), release).has_value();
  };
  CHECK(may_lack(api___hip_atomic_fetch_sub, Type::i32, oldest));
  CHECK_FALSE(may_lack(api___hip_atomic_fetch_sub, Type::i32, current));
  CHECK_FALSE(may_lack(api___hip_atomic_fetch_add, Type::i8, oldest));
  CHECK(may_lack(api___scoped_atomic_fetch_uinc, Type::u32, current));
  CHECK_FALSE(may_lack(api___scoped_atomic_fetch_uinc, Type::u32, future));
  CHECK(may_lack(api_atomicMin, Type::i64, oldest));
  CHECK_FALSE(may_lack(api_atomicMin, Type::i64, future));
  CHECK(may_lack(api_atomicInc_system, Type::u32, future));
  CHECK_FALSE(may_lack(api_atomicInc_system, Type::u32, cuda));
  CHECK(may_lack(api_atomicMin, Type::f32, cuda));
  CHECK_FALSE(may_lack(api_atomicMin, Type::f32, oldest));
}

}  // namespace
}  // namespace cts::values::testing
