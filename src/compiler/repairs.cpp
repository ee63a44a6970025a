#include "cts/compiler/repairs.hpp"

#include <algorithm>

#include "cts/errors.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts {
namespace {

std::string wait_after_write_back(const std::string& assembly) {
  std::string repaired;
  bool owes_wait = false;
  for (const std::string_view line : split(assembly, "\n")) {
    if (contains(line, "s_waitcnt")) {
      owes_wait &= !contains(line, "vmcnt(0)");
    } else {
      if (owes_wait) repaired += "\ts_waitcnt vmcnt(0)\n";
      owes_wait = contains(line, "buffer_wbl2");
    }
    repaired.append(line).append("\n");
    if (contains(line, "\tglobal_wb ")) repaired += "\ts_wait_storecnt 0x0\n";
  }
  return repaired;
}

std::string wait_for_atomics_before_invalidate(const std::string& assembly) {
  std::string repaired;
  bool is_pending = false;
  for (const std::string_view line : split(assembly, "\n")) {
    const bool invalidates = contains(line, "buffer_inv");
    if (is_pending && invalidates) repaired += "\ts_waitcnt vmcnt(0)\n";
    if (invalidates || contains(line, "vmcnt(0)")) is_pending = false;
    is_pending |= contains(line, "global_atomic_") || contains(line, "flat_atomic_");
    repaired.append(line).append("\n");
  }
  return repaired;
}

// Waits for the trip before, and for nothing that the same trip has started. The assembly's
// comments name each loop's header, but a loop can also have a block that is laid out before its
// header.
std::string wait_between_trips(const std::string& assembly) {
  const std::string_view target = between(assembly, "-gfx", "\":");
  const std::string_view wait =
      target.starts_with("12")  ? "\ts_wait_loadcnt_dscnt 0x0\n\ts_wait_storecnt 0x0\n"
      : target.starts_with('1') ? "\ts_waitcnt vmcnt(0) lgkmcnt(0)\n\ts_waitcnt_vscnt null, 0x0\n"
                                : "\ts_waitcnt vmcnt(0) lgkmcnt(0)\n";
  std::string repaired;
  Words labels;
  for (const std::string_view line : split(assembly, "\n")) {
    if (line.starts_with(".LBB")) labels.push_back(line.substr(0, line.find(':')));
    if (contains(line, "branch") && has(labels, split(line, " \t").back())) repaired += wait;
    repaired.append(line).append("\n");
    if (contains(line, "Loop Header: ")) repaired += wait;
  }
  return repaired;
}

// No caller can then take the function to touch only what its arguments point to.
std::string clobber_memory_in_functions(const std::string& source) {
  std::string repaired;
  for (const std::string_view line : split(source, "\n")) {
    const bool opens_function = contains(line, "NOINLINE") && line.ends_with('{');
    repaired.append(line).append(opens_function ? " asm volatile(\"\" ::: \"memory\");\n" : "\n");
  }
  return repaired;
}

std::string invalidate_outer_cache_first(const std::string& assembly) {
  return filled(assembly,
                {{"buffer_gl0_inv\n\tbuffer_gl1_inv", "buffer_gl1_inv\n\tbuffer_gl0_inv"}});
}

std::string order_all_address_spaces(const std::string& ir) {
  return filled(ir, {{" syncscope(\"one-as\")", ""}, {"-one-as\")", "\")"}});
}

std::string leave_cu_mode(const std::string& ir) { return filled(ir, {{"+cumode", "-cumode"}}); }

std::string drop_fence_masks(const std::string& ir) { return filled(ir, {{"!mmra", "!unmasked"}}); }

// As on gfx10.1, whose flat instructions cannot take an offset. The features in a function's IR, if
// it has any, overrule those of the command line.
std::string drop_flat_offsets(const std::string& ir) {
  return filled(ir,
                {{"\"target-features\"=\"", "\"target-features\"=\"+flat-segment-offset-bug,"}});
}

std::string after_each(const std::string& ir, std::string_view part, std::string_view added) {
  std::string repaired;
  bool is_due = false;
  for (const std::string_view line : split(ir, "\n")) {
    if (is_due && line.starts_with(' ')) {  // and is no label
      repaired += concat("  ", added, '\n');
      is_due = false;
    }
    is_due |= contains(line, part);
    repaired.append(line).append("\n");
  }
  return repaired;
}

// A load is scalar only if nothing before it may have written the memory.
std::string clobber_memory_at_entry(const std::string& ir) {
  return after_each(ir, " amdgpu_kernel ", R"(call void asm sideeffect "", "~{memory}"())");
}

std::string acquire_after_barriers(const std::string& ir) {
  return after_each(ir, "call void @llvm.amdgcn.s.barrier", R"(fence syncscope("agent") acquire)");
}

std::string release_before_barriers(const std::string& ir) {
  std::string repaired;
  for (const std::string_view line : split(ir, "\n")) {
    if (contains(line, "call void @llvm.amdgcn.s.barrier"))
      repaired += "  fence syncscope(\"workgroup\") release\n";
    repaired.append(line).append("\n");
  }
  return repaired;
}

std::string widen_agent_scope(const std::string& ir) {
  return filled(ir, {{" syncscope(\"agent\")", ""}, {"agent-one-as", "one-as"}});
}

std::string add_zero_in_place_of_or(const std::string& ir) {
  std::string repaired;
  for (const std::string_view line : split(ir, "\n")) {
    repaired += filled(line, {{"atomicrmw or ",
                               contains(line, ", i32 0 ") ? "atomicrmw add " : "atomicrmw or "}}) +
                '\n';
  }
  return repaired;
}

std::string add_pairs_as_bfloat16(const std::string& assembly) {
  return filled(assembly,
                {{"_pk_add_f16", "_pk_add_bf16"}, {"ds_pk_add_rtn_f16", "ds_pk_add_rtn_bf16"}});
}

constexpr Repair of_faults[] = {
    {.name = "flat-offset",
     .edit_ir = drop_flat_offsets,
     .back_end_flags = "-Xclang -target-feature -Xclang +flat-segment-offset-bug"}};

constexpr Repair of_order[] = {
    {.name = "no-wait-after-write-back", .edit_assembly = wait_after_write_back},
    {.name = "inner-cache-invalidated-first", .edit_assembly = invalidate_outer_cache_first},
    {.name = "one-address-space", .edit_ir = order_all_address_spaces},
    {.name = "previous-trip", .edit_assembly = wait_between_trips},
    {.name = "scalar-load", .edit_ir = clobber_memory_at_entry},
    {.name = "fence-mask", .edit_ir = drop_fence_masks},
    {.name = "cu-mode", .edit_ir = leave_cu_mode, .back_end_flags = "-mno-cumode"},
    {.name = "tail-merge", .back_end_flags = "-mllvm -enable-tail-merge=false"},
    {.name = "opaque-calls", .edit_source = clobber_memory_in_functions},
    {.name = "hoisted-load", .back_end_flags = "-mllvm -disable-machine-licm"},
};

// These would cure too much to be tried on a generated program.
constexpr Repair of_fixed_kernels[] = {
    {.name = "agent-scope", .edit_ir = widen_agent_scope},
    {.name = "bfloat16-as-half", .edit_assembly = add_pairs_as_bfloat16},
    {.name = "or-of-zero", .edit_ir = add_zero_in_place_of_or},
    {.name = "no-wait-for-atomic", .edit_assembly = wait_for_atomics_before_invalidate},
    {.name = "no-acquire-after-barrier", .edit_ir = acquire_after_barriers},
    {.name = "no-release-before-barrier", .edit_ir = release_before_barriers},
};

}  // namespace

Repairs repairs_for(FailureKind kind) {
  if (kind == FailureKind::forbidden_outcome) return of_order;
  return kind == FailureKind::crash || kind == FailureKind::hip_error ? of_faults : Repairs{};
}

const Repair& repair_named(std::string_view name) {
  for (const Repairs repairs : {Repairs(of_order), Repairs(of_faults), Repairs(of_fixed_kernels)}) {
    const auto repair = std::ranges::find(repairs, name, &Repair::name);
    if (repair != repairs.end()) return *repair;
  }
  throw BadInput(concat("a known issue names the repair '", name, "', which does not exist"));
}

std::string code_of(std::string_view assembly, std::string_view prefix) {
  std::string code;
  bool is_inside = false;
  for (const std::string_view line : split(assembly, "\n")) {
    if (contains(line, "@function")) is_inside = contains(line, prefix);
    if (line.starts_with(".Lfunc_end")) is_inside = false;
    if (is_inside && !trimmed(line).starts_with(';')) code.append(line).append("\n");
  }
  return code;
}

}  // namespace cts
