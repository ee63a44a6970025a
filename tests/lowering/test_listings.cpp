// Listings that a compiler could write, right and wrong, beyond those that one has written.
#include <catch2/catch_test_macros.hpp>

#include "topics/lowering/rules/code_rules.hpp"
#include "topics/lowering/rules/table_entry.hpp"
#include "verdicts.hpp"

namespace cts::lowering {
namespace {

using audit::models_of;

Probe probe_of(Api api, Order order, Surroundings surroundings, Scope scope = Scope::agent) {
  return {{.api = api, .type = Type::u32, .scope = scope, .order = order}, surroundings};
}

// Instructions are separated by "|".
std::string broken_rules(const std::string& architecture, const Probe& probe, std::string code) {
  for (char& character : code) character = character == '|' ? '\n' : character;
  if (architecture == "sm_90") return rules_in(check_ptx(probe, read_ptx(code)));
  Listing listing = audit::read_assembly(code);
  hide_arguments(listing, code);
  return rules_in(check_amdgpu(probe, listing, *models_of(architecture).at(0)));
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

TEST_CASE("On gfx1250, a write-back and an invalidate have waits around them") {
  const auto release = [](const std::string& wait) {
    return broken_rules(
        "gfx1250", probe_of(store, Order::release, Surroundings::global),
        "global_load_u8|global_store_b8|s_wait_loadcnt 0x0|" + wait +
            "|global_wb scope:SCOPE_DEV|s_wait_storecnt 0x0|global_store_b32 scope:SCOPE_DEV");
  };
  CHECK(release("s_wait_storecnt 0x0").empty());
  CHECK(release("") == "wait-before-write-back");
  const auto acquire = [](Scope scope, const std::string& bits, const std::string& wait) {
    return broken_rules("gfx1250", probe_of(load, Order::acquire, Surroundings::global, scope),
                        "global_load_b32 " + bits + "|s_wait_loadcnt 0x0|global_inv " + bits + "|" +
                            wait + "|global_load_u16|global_store_b16");
  };
  CHECK(acquire(Scope::agent, "scope:SCOPE_DEV", "s_wait_loadcnt 0x0").empty());
  CHECK(acquire(Scope::agent, "scope:SCOPE_DEV", "") == "invalidate-wait");
  CHECK(acquire(Scope::cluster, "scope:SCOPE_SE", "").empty());
  CHECK(acquire(Scope::cluster, "", "") == "invalidate scope-bits");
}

TEST_CASE("On gfx1250, no earlier access's fault can repeat an atomic") {
  const auto with = [](const std::string& wait) {
    return broken_rules("gfx1250",
                        probe_of(add, Order::release, Surroundings::global, Scope::wavefront),
                        "global_load_u8|global_store_b8|" + wait + "|global_atomic_add_u32");
  };
  CHECK(with("s_wait_xcnt 0x0").empty());
  CHECK(with("s_wait_loadcnt 0x0|s_wait_storecnt 0x0").empty());
  CHECK(with("s_wait_loadcnt 0x0") == "replay-wait");
}

TEST_CASE("Acquired data does not come through the scalar cache") {
  const auto with = [](const std::string& data) {
    return broken_rules(
        "gfx90a", probe_of(add, Order::acquire, Surroundings::variable),
        "s_load_dwordx2|global_atomic_add glc|s_waitcnt vmcnt(0)|buffer_wbinvl1|" + data);
  };
  CHECK(with("global_load_dwordx2").empty());
  CHECK(with("s_load_dwordx2") == "scalar-load");
}

TEST_CASE("What PCIe carries stays what it carries") {
  Probe probe = probe_of(add, Order::relaxed, Surroundings::nothing, Scope::system);
  probe.access.any_memory = true;
  for (const char* code :
       {"global_atomic_add", "flat_atomic_add_x2", "global_atomic_cmpswap", "ds_or_b32"}) {
    CHECK(broken_rules("gfx90a", probe, code).empty());
  }
  for (const char* code : {"global_atomic_or", "flat_atomic_sub_x2", "global_atomic_add_f32"}) {
    CHECK(broken_rules("gfx90a", probe, code) == "pcie");
  }
}

TEST_CASE(
    "A masked fence orders the memory that it names, and need not write back for shared memory") {
  Probe probe = probe_of(store, Order::release, Surroundings::shared, Scope::system);
  probe.fence = &fence_table[0];
  const auto with = [&](unsigned masks, const std::string& wait) {
    probe.masks = masks;
    return broken_rules("gfx1201", probe,
                        "ds_load_u8|ds_store_b8|" + wait + "|global_store_b32 scope:SCOPE_SYS");
  };
  CHECK(with(2, "s_wait_dscnt 0x0").empty());
  CHECK(with(2, "") == "release-wait");
  CHECK(with(3, "s_wait_dscnt 0x0") == "write-back");
}

const BarrierInfo* barrier_named(std::string_view name) {
  return std::ranges::find(barrier_table, name, &BarrierInfo::name);
}

TEST_CASE("A transfer to shared memory is complete, by its own counter, before a release") {
  Probe probe = probe_of(store, Order::release, Surroundings::nothing, Scope::workgroup);
  probe.transfer = barrier_named("__builtin_amdgcn_raw_ptr_buffer_load_lds");
  const std::string buffer_load = "buffer_load_dword v0, s[0:3], 0 offen lds|";
  const std::string flag = "global_store_dword sc0";
  CHECK(broken_rules("gfx942", probe, buffer_load + "s_waitcnt vmcnt(0)|" + flag).empty());
  CHECK(broken_rules("gfx942", probe, buffer_load + "s_waitcnt lgkmcnt(0)|" + flag) ==
        "transfer-wait");
  CHECK(broken_rules("gfx942", probe, flag) == "atomic-kept");
  probe.transfer = barrier_named("__builtin_amdgcn_global_load_async_to_lds_b32");
  const auto after = [&](const std::string& wait) {
    return broken_rules("gfx1250", probe,
                        "global_load_async_to_lds_b32|" + wait + "|global_store_b32");
  };
  CHECK(after("s_wait_asynccnt 0x0").empty());
  CHECK(after("s_wait_loadcnt 0x0") == "transfer-wait");
}

TEST_CASE("A barrier's result is awaited before it is used") {
  Probe probe = probe_of(load, Order::acq_rel, Surroundings::nothing, Scope::workgroup);
  probe.barrier = barrier_named("__builtin_amdgcn_s_barrier_signal_isfirst");
  const auto with = [&](const std::string& rest) {
    return broken_rules("gfx1201", probe, "s_barrier_signal_isfirst -1|" + rest);
  };
  CHECK(with("s_wait_kmcnt 0x0|s_cselect_b32 s0, 5, 9|s_barrier_wait -1").empty());
  CHECK(with("s_barrier_wait -1|s_cselect_b32 s0, 5, 9").empty());
  CHECK(with("s_cselect_b32 s0, 5, 9|s_barrier_wait -1") == "result-wait");
  CHECK(with("s_barrier_wait -1|s_cselect_b32 s0, 5, 9|s_get_barrier_state s2, -1|s_lshr_b32 s2, "
             "s2, 4") == "result-wait");
}

TEST_CASE("An atomic through a fat pointer needs the bits of one in global memory") {
  Probe probe = probe_of(load, Order::relaxed, Surroundings::nothing);
  probe.access.space = Space::buffer;
  CHECK(broken_rules("gfx942", probe, "buffer_load_dword v0, v0, s[0:3], 0 offen sc1").empty());
  CHECK(broken_rules("gfx942", probe, "buffer_load_dword v0, v0, s[0:3], 0 offen") == "scope-bits");
}

TEST_CASE("A barrier's signal releases, and its wait acquires") {
  Probe probe = probe_of(load, Order::acq_rel, Surroundings::global, Scope::workgroup);
  probe.barrier = &split_barrier;
  const auto with = [&](const std::string& middle) {
    return broken_rules("gfx1201", probe,
                        "global_load_u8|global_store_b8|s_wait_loadcnt 0x0|" + middle +
                            "|global_load_u16|global_store_b16");
  };
  const std::string complete = "s_wait_storecnt 0x0|";
  const std::string signal = "s_barrier_signal -1|";
  const std::string wait = "s_barrier_wait -1|";
  const std::string invalidate = "global_inv scope:SCOPE_SE|";
  CHECK(with(complete + signal + wait + invalidate).empty());
  CHECK(with(signal + complete + wait + invalidate) == "release-wait");
  CHECK(with(complete + signal + invalidate + wait) == "invalidate");
  CHECK(with(complete + invalidate) == "atomic-kept");
}

TEST_CASE("A load of an argument is not the probe's") {
  const Probe probe = probe_of(load, Order::relaxed, Surroundings::nothing);
  const auto with = [&](std::string_view marker) {
    return broken_rules("gfx90a", probe,
                        "global_load_dword|" + std::string(marker) + "|global_load_dword glc");
  };
  CHECK(with(start_marker).empty());
  CHECK(with("") == "scope-bits");
}

TEST_CASE("The table tells instructions from loops, and knows where an instruction fails") {
  const auto entry = [](const std::string& architecture, Scope scope, const std::string& code) {
    Probe probe = probe_of(add, Order::relaxed, Surroundings::nothing, scope);
    probe.access.space = Space::generic;
    const Listing listing = architecture == "sm_90" ? read_ptx(code) : audit::read_assembly(code);
    std::string text;
    for (const auto& [key, value] : table_entry(probe, listing, target_for(architecture))) {
      if (key != "length" && key != "instructions")
        text.append(key).append("=").append(value).append(" ");
    }
    return text;
  };
  constexpr Scope agent = Scope::agent;
  CHECK(entry("gfx90a", agent, "flat_atomic_cmpswap") == "form=native ");
  CHECK(entry("gfx90a", agent, ".L1:\nflat_atomic_cmpswap\ns_cbranch_execnz .L1") == "form=loop ");
  CHECK(entry("sm_90", agent, "$L1:\natom.cas.b32 %r1;\n@%p1 bra $L1;") == "form=loop ");
  CHECK(entry("sm_90", Scope::system, "atom.sys.or.b32 %r1;") == "form=native ");
  CHECK(entry("gfx90a", agent, "s_mov_b64 s[0:1], src_private_base\nflat_atomic_add_x2") ==
        "form=native tests_space=yes ");
  CHECK(entry("gfx90a", agent, "flat_atomic_or") == "form=native over_pcie=does-nothing ");
  CHECK(entry("gfx90a", agent, "flat_atomic_add_f64") ==
        "form=native on_fine_grained=does-nothing over_pcie=does-nothing ");
  CHECK(entry("gfx942", agent, "flat_atomic_add_f64") == "form=native ");
  CHECK(entry("gfx942", Scope::system, "flat_atomic_add_f64") ==
        "form=native over_pcie=loses-system-scope ");
  CHECK(entry("gfx942", agent, "s_endpgm").empty());
}

TEST_CASE("Only known architectures have rules") {
  CHECK(models_of("gfx950").size() == 2);
  CHECK(models_of("gfx1151").size() == 3);
  CHECK(models_of("gfx1250").size() == 1);
  CHECK(models_of("gfx1300").empty());
}

}  // namespace
}  // namespace cts::lowering
