// Listings that a compiler could write, right and wrong, beyond those that one has written.
#include <catch2/catch_test_macros.hpp>

#include "code_rules.hpp"
#include "verdicts.hpp"

namespace cts::lowering {
namespace {

Probe probe_of(Api api, Order order, Surroundings surroundings, Scope scope = Scope::agent) {
  return {{.api = api, .type = Type::u32, .scope = scope, .order = order}, surroundings};
}

// Instructions are separated by "|".
std::string broken_rules(const std::string& architecture, const Probe& probe, std::string code) {
  for (char& character : code) character = character == '|' ? '\n' : character;
  if (architecture == "sm_90") return rules_in(check_ptx(probe, read_listing(code, Syntax::ptx)));
  return rules_in(
      check_amdgpu(probe, read_listing(code, Syntax::amdgpu), *models_of(architecture).at(0)));
}

constexpr Api load = Api::api___hip_atomic_load;
constexpr Api store = Api::api___hip_atomic_store;
constexpr Api add = Api::api___hip_atomic_fetch_add;

TEST_CASE("A wait counts if enough has queued up behind the access, on every path") {
  const auto with = [](const std::string& between) {
    return broken_rules("gfx90a", probe_of(store, Order::release, Surroundings::global),
                        "global_load_ubyte|global_store_byte|" + between + "|global_store_dword");
  };
  CHECK(with("s_waitcnt vmcnt(1)") == "release-wait");
  CHECK(with("global_load_dwordx4|s_waitcnt vmcnt(1)").empty());
  CHECK(with("ds_read_b128|s_load_dword|s_waitcnt vmcnt(1)") == "release-wait");
  CHECK(with("s_waitcnt lgkmcnt(0)") == "release-wait");
  CHECK(with("s_waitcnt 0").empty());
  CHECK(with("s_cbranch_scc0 .L1|s_waitcnt vmcnt(0)|.L1:") == "release-wait");
  CHECK(with("s_cbranch_scc0 .L1|s_waitcnt vmcnt(0)|s_branch .L2|.L1:|s_waitcnt vmcnt(0)|.L2:")
            .empty());
  CHECK(with(".L1:|global_load_dwordx4|s_cbranch_scc0 .L1|s_waitcnt vmcnt(2)") == "release-wait");
}

TEST_CASE("gfx12's combined waits are read field by field") {
  const auto with = [](const std::string& waits) {
    return broken_rules("gfx1201", probe_of(store, Order::release, Surroundings::shared),
                        "ds_load_u8|ds_store_b8|" + waits + "|global_store_b32 scope:SCOPE_DEV");
  };
  CHECK(with("s_wait_loadcnt_dscnt 0x100").empty());
  CHECK(with("s_wait_storecnt_dscnt 0x1") == "release-wait");
  CHECK(with("s_wait_kmcnt 0x0") == "release-wait");
}

TEST_CASE("A release waits for its write-back, and for nothing that is not outstanding") {
  const Probe release = probe_of(store, Order::release, Surroundings::nothing, Scope::system);
  CHECK(broken_rules("gfx90a", release, "buffer_wbl2|global_store_dword") == "write-back-wait");
  CHECK(
      broken_rules("gfx90a", release, "buffer_wbl2|s_waitcnt vmcnt(0)|global_store_dword").empty());
  CHECK(broken_rules("gfx1030", release, "global_store_dword").empty());
}

TEST_CASE("The bits of a wider scope will do, and those of a narrower one will not") {
  const Probe agent_load = probe_of(load, Order::relaxed, Surroundings::nothing);
  CHECK(broken_rules("gfx942", agent_load, "global_load_dword sc0 sc1").empty());
  CHECK(broken_rules("gfx942", agent_load, "global_load_dword sc0") == "scope-bits");
  CHECK(broken_rules("gfx1201", agent_load, "global_load_b32 scope:SCOPE_SYS").empty());
  CHECK(broken_rules("gfx1201", agent_load, "global_load_b32 scope:SCOPE_SE") == "scope-bits");
  CHECK(broken_rules("gfx942", probe_of(add, Order::relaxed, Surroundings::nothing),
                     "global_atomic_add")
            .empty());
}

TEST_CASE("An atomic must stay one instruction of its own kind") {
  Probe rmw = probe_of(add, Order::relaxed, Surroundings::nothing);
  CHECK(broken_rules("gfx90a", rmw, "global_load_dword glc") == "atomic-kept");
  CHECK(broken_rules("gfx90a", rmw, "ds_bpermute_b32") == "atomic-kept");
  CHECK(broken_rules("gfx1100", rmw, "ds_storexchg_rtn_b32").empty());
  rmw.access.is_volatile = true;
  CHECK(broken_rules("gfx90a", rmw, "v_mbcnt_lo_u32_b32|global_atomic_add") == "not-merged");
  rmw.surroundings = Surroundings::itself;
  CHECK(broken_rules("gfx90a", rmw, "global_atomic_add") == "not-merged");
  CHECK(broken_rules("gfx90a", rmw, "global_atomic_add|global_atomic_add").empty());

  Probe spin = probe_of(load, Order::relaxed, Surroundings::loop);
  CHECK(broken_rules("gfx90a", spin, ".L1:|global_load_dword glc|s_cbranch_execnz .L1").empty());
  CHECK(broken_rules("gfx90a", spin, "global_load_dword glc|.L1:|s_cbranch_execnz .L1") ==
        "not-merged");
  spin.access.type = Type::u64;
  spin.access.space = Space::shared;
  CHECK(broken_rules("gfx90a", spin, "ds_read2_b32") == "atomic-kept");
}

TEST_CASE("A listing whose plain accesses cannot be found is not passed") {
  CHECK_THROWS_AS(broken_rules("gfx90a", probe_of(store, Order::release, Surroundings::global),
                               "global_store_dword"),
                  Unreadable);
}

TEST_CASE("PTX may order an atomic by its qualifiers or by fences") {
  const auto with = [](const std::string& code) {
    return broken_rules("sm_90",
                        probe_of(add, Order::acq_rel, Surroundings::nothing, Scope::system),
                        code + "|ret;");
  };
  CHECK(with("atom.global.add.u32") == "order scope");
  CHECK(with("atom.acq_rel.sys.global.add.u32").empty());
  CHECK(with("membar.sys;|atom.sys.add.u32|fence.acq_rel.sys;").empty());
  CHECK(with("membar.gl;|atom.acquire.sys.add.u32") == "order");
  CHECK(with("fence.acquire.sys;|atom.acquire.sys.add.u32") == "order");
  CHECK(with("red.release.sys.add.u32|fence.acq_rel.sys;") == "order");
}

TEST_CASE("Only known architectures have rules") {
  CHECK(models_of("gfx950").size() == 2);
  CHECK(models_of("gfx1151").size() == 3);
  CHECK(models_of("gfx1250").empty());
  CHECK(models_of("gfx1300").empty());
}

}  // namespace
}  // namespace cts::lowering
