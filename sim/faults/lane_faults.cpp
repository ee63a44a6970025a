// Faults in which lanes take part in an atomic, and in the instructions that combine lanes.
#include "faults/events.hpp"
#include "faults/fault.hpp"
#include "isa/syntax.hpp"

namespace hipsim {
namespace {

unsigned first_lane(u64 lanes) { return static_cast<unsigned>(std::countr_zero(lanes)); }

// The inactive lane's own address is usually junk, so it borrows the first active lane's.
void include_inactive_lane(AtomicEvent& e) {
  const Wave& wave = e.wave;
  const unsigned inactive = first_lane(~wave.exec());
  if (inactive == wave.size || e.lane != first_lane(wave.exec())) return;
  const AtomicStep& step = e.step;
  e.stored = step.operation->apply(
      e.stored, {read_lane(wave, step.data, inactive), read_lane(wave, step.second, inactive), {}});
}

void take_first_operand(AtomicEvent& e) {
  if (e.returns() || !e.is_generic()) return;
  e.stored = e.apply(e.old, read_lane(e.wave, e.step.data, first_lane(e.wave.exec())));
}

void skip_last_lane(AtomicIssue& issue) {
  if (issue.lanes != issue.wave.all_lanes()) issue.lanes &= low_bits(issue.wave.size - 1);
}

void skip_upper_half_alone(AtomicIssue& issue) {
  if ((issue.lanes & low_bits(issue.wave.size / 2)) == 0) issue.lanes = 0;
}

void drop_from_full_queue(AtomicIssue& issue) {
  const auto addresses = std::span(issue.addresses).first(issue.wave.size);
  const bool all_alike = std::ranges::count(addresses, addresses[0]) == std::ssize(addresses);
  if (issue.lanes == issue.wave.all_lanes() && all_alike) issue.lanes >>= 1;
}

void merge_by_ends(AtomicIssue& issue) {
  if (issue.lanes == 0) return;
  const u64 first = issue.addresses[first_lane(issue.lanes)];
  if (first == issue.addresses[63 - std::countl_zero(issue.lanes)]) issue.addresses.fill(first);
}

bool shift_too_far(Syntax& syntax) {
  const auto shift = syntax.modifiers.find("row_shr");
  if (shift == syntax.modifiers.end() || shift->second != "2") return false;
  shift->second = std::to_string(3);
  return true;
}

// gfx9 crosses rows with a DPP broadcast, and its successors with a permutation.
bool stay_in_row(Syntax& syntax) {
  if (replace(syntax.mnemonic, "v_permlanex16", "v_permlane16")) return true;
  const auto broadcast = syntax.modifiers.find("row_bcast");
  if (broadcast == syntax.modifiers.end() || broadcast->second != "31") return false;
  broadcast->second = std::to_string(15);
  return true;
}

bool rank_in_lower_half(Syntax& syntax) {
  if (!syntax.mnemonic.starts_with("v_mbcnt_hi")) return false;
  syntax.operands.at(1) = std::to_string(0);
  return true;
}

// The operand is a pair, such as "s[2:3]" or "exec".
bool count_lower_half(Syntax& syntax) {
  if (!replace(syntax.mnemonic, "s_bcnt1_i32_b64", "s_bcnt1_i32_b32")) return false;
  std::string& pair = syntax.operands.at(1);
  pair = unwrap(pair, "s[") ? join('s', split(pair, ':').at(0)) : join(pair, "_lo");
  return true;
}

bool read_lane_zero(Syntax& syntax) {
  if (!replace(syntax.mnemonic, "v_readfirstlane", "v_readlane")) return false;
  syntax.operands.emplace_back("0");
  return true;
}

bool write_lane_zero(Syntax& syntax) {
  if (syntax.mnemonic != "v_writelane_b32") return false;
  std::string& lane = syntax.operands.at(2);
  if (!lane.starts_with('s') && lane != "m0") return false;
  lane = std::to_string(0);
  return true;
}

// Some faults affect only the scans of LLVM's atomic optimizer. wrong-dpp-step and
// wrong-row-crossing need the DPP scan, which the variant optimizer-dpp selects.
// ignored-lane-select needs the iterative scan, which is clang 22's default. short-lane-rank and
// short-lane-count need either scan, and waves of 64 lanes.
constexpr auto table = std::to_array<Fault>({
    {"inactive-lane", "an atomic also applies the operand of its first inactive lane",
     include_inactive_lane},
    {"first-lane-operand", "a flat atomic that returns nothing gives all lanes the first's operand",
     take_first_operand},
    {.name = "skipped-last-lane",
     .description = "an atomic skips the wave's last lane unless all lanes are active",
     .issue = skip_last_lane},
    {.name = "skipped-upper-lanes",
     .description = "an atomic is skipped if no lane in the lower half of the wave is active",
     .issue = skip_upper_half_alone},
    {.name = "full-queue",
     .description = "when every lane of a wave has the same address, the last is dropped",
     .issue = drop_from_full_queue},
    {.name = "false-uniform-address",
     .description = "if an atomic's first and last lanes have the same address, all lanes get it",
     .issue = merge_by_ends},
    {.name = "wrong-dpp-step",
     .description = "DPP's shift of a row by 2 lanes shifts it by 3",
     .rewrite = shift_too_far},
    {.name = "wrong-row-crossing",
     .description = "the step that joins the halves of a wave reads the wrong row",
     .rewrite = stay_in_row},
    {.name = "short-lane-rank",
     .description = "a lane's rank among the active lanes leaves out lanes 32 and up",
     .rewrite = rank_in_lower_half},
    {.name = "short-lane-count",
     .description = "the count of a 64-bit mask's lanes leaves out lanes 32 and up",
     .rewrite = count_lower_half},
    {.name = "first-lane-is-zero",
     .description = "reading the first active lane reads lane 0, active or not",
     .rewrite = read_lane_zero},
    {.name = "ignored-lane-select",
     .description = "writing the lane that a register names writes lane 0",
     .rewrite = write_lane_zero},
});

}  // namespace

std::span<const Fault> lane_faults() { return table; }

}  // namespace hipsim
