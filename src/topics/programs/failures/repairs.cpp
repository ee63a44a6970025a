#include "repairs.hpp"

#include "cts/words.hpp"
#include "topics/programs/generator/parts.hpp"

namespace cts::programs {
namespace {

std::string wait_after_write_back(const std::string& assembly) {
  std::string repaired;
  bool owes_wait = false;
  for (const Text line : split(assembly, "\n")) {
    if (contains(line, "s_waitcnt")) {
      owes_wait &= !contains(line, "vmcnt(0)");
    } else {
      if (owes_wait) repaired += "\ts_waitcnt vmcnt(0)\n";
      owes_wait = contains(line, "buffer_wbl2 sc");
    }
    repaired.append(line).append("\n");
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

// As on gfx10.1, whose flat instructions cannot take an offset.
std::string drop_flat_offsets(const std::string& ir) {
  return filled(ir,
                {{"\"target-features\"=\"", "\"target-features\"=\"+flat-segment-offset-bug,"}});
}

constexpr Repair of_faults[] = {{.explanation = "flat-offset", .edit_ir = drop_flat_offsets}};

constexpr Repair of_order[] = {
    {.explanation = "no-wait-after-write-back", .edit_assembly = wait_after_write_back},
    {.explanation = "inner-cache-invalidated-first", .edit_assembly = invalidate_outer_cache_first},
    {.explanation = "one-address-space", .edit_ir = order_all_address_spaces},
    {.explanation = "scalar-load", .llvm_option = "-amdgpu-scalarize-global-loads=false"},
    {.explanation = "fence-mask", .edit_ir = drop_fence_masks},
    {.explanation = "cu-mode", .edit_ir = leave_cu_mode},
};

}  // namespace

Repairs repairs_for(FailureKind kind) {
  if (kind == FailureKind::forbidden_outcome) return of_order;
  return kind == FailureKind::crash || kind == FailureKind::hip_error ? of_faults : Repairs{};
}

std::string code_of(Text assembly, Text prefix) {
  std::string code;
  bool is_inside = false;
  for (const Text line : split(assembly, "\n")) {
    if (contains(line, "@function")) is_inside = contains(line, prefix);
    if (line.starts_with(".Lfunc_end")) is_inside = false;
    if (is_inside) code.append(line).append("\n");
  }
  return code;
}

}  // namespace cts::programs
