#include "excerpt.hpp"

#include <algorithm>
#include <map>

#include "cts/catalog/numbers.hpp"
#include "topics/values/planning/planning.hpp"
#include "topics/values/planning/semantics.hpp"

namespace cts::values {
namespace {

// A sum of small integers is the same in any order and grouping.
void make_sums_exact(Excerpt& crowd) {
  const KernelSpec& kernel = crowd.test_case.kernel;
  const TypeInfo& type = info(kernel.type);
  Step& step = crowd.calls.front().step;
  write_cell(crowd.image, {step.offset}, kernel.type, 0);
  if (kernel.shape == Shape::constant_operand) return;
  step.operand = from_double(type.format, 1) * (type.elements == 2 ? 0x10001 : 1);
}

}  // namespace

Layout Excerpt::layout() const {
  const Parties parties = test_case.parties;
  Layout layout{.participants = kernel_count(parties) + (has_host(parties) ? 1 : 0),
                .block_size = block_size,
                .wave_size = wave_size,
                .cluster_size = cluster_size};
  for (const Call& call : calls) {
    layout.rounds = std::max(layout.rounds, call.round + 1);
    layout.blocks = std::max(layout.blocks, call.block + 1);
  }
  layout.blocks = (layout.blocks + cluster_size - 1) / cluster_size * cluster_size;
  return layout;
}

Slot Excerpt::slot_of(const Call& call) const {
  return layout().slot_at(
      {call.participant, call.round, call.block * block_size + call.wave * wave_size + call.lane});
}

std::uint32_t Excerpt::image_start() const {
  return in_shared ? 0 : mirror_bytes({.kernel = test_case.kernel, .layout = layout()});
}

Plan Excerpt::plan() const {
  Plan plan{.kernel = test_case.kernel, .layout = layout()};
  const std::uint32_t start = image_start();
  plan.image.resize(std::max<std::size_t>(start + image.size(), mirror_bytes(plan)));
  std::ranges::copy(image, plan.image.begin() + start);
  plan.steps.resize(std::size_t{plan.layout.participants} * plan.layout.slots_each());

  std::map<std::uint32_t, std::vector<std::pair<unsigned, Slot>>> by_cell;
  for (const Call& call : calls) {
    const unsigned thread = call.block * block_size + call.wave * wave_size + call.lane;
    const Slot slot = plan.layout.slot_at({call.participant, call.round, thread});
    plan.steps[slot] = call.step;
    plan.steps[slot].offset += start;
    by_cell[plan.steps[slot].offset].emplace_back(call.round, slot);
  }
  for (auto& [offset, members] : by_cell) {
    Cell& cell = plan.cells.emplace_back(Cell{offset, in_shared});
    cell.initial = read_cell(plan.image, cell, plan.kernel.type);
    cell.first_member = static_cast<std::uint32_t>(plan.members.size());
    cell.member_count = static_cast<std::uint32_t>(members.size());
    std::ranges::sort(members);
    for (const auto& [round, slot] : members) plan.members.push_back(slot);
  }
  return plan;
}

std::vector<Excerpt> excerpts_of(const Case& test_case, const Plan& plan) {
  const Layout& layout = plan.layout;
  std::map<std::uint32_t, Excerpt> by_start;
  for (const Cell& cell : plan.cells) {
    if (cell.member_count == 0) continue;
    const std::uint32_t start =
        cell.in_shared ? cell.offset - cell.offset % layout.shared_bytes() : mirror_bytes(plan);
    if (!by_start.contains(start)) {
      const auto first = plan.image.begin() + start;
      by_start.emplace(start, Excerpt{test_case, layout.wave_size, layout.cluster_size,
                                      layout.block_size, cell.in_shared,
                                      Image(first, cell.in_shared ? first + layout.shared_bytes()
                                                                  : plan.image.end())});
    }
    for (const Slot slot : plan.members_of(cell)) {
      const auto [participant, round, thread] = layout.position_of(slot);
      const unsigned in_block = thread % layout.block_size;
      Call call{participant,
                round,
                cell.in_shared ? 0 : thread / layout.block_size,
                in_block / layout.wave_size,
                in_block % layout.wave_size,
                plan.steps[slot]};
      call.step.offset = cell.offset - start;
      by_start.at(start).calls.push_back(call);
    }
  }
  std::vector<Excerpt> excerpts;
  excerpts.reserve(by_start.size());
  for (auto& [start, excerpt] : by_start) excerpts.push_back(std::move(excerpt));
  return excerpts;
}

std::optional<Excerpt> crowd_like(const Excerpt& excerpt, const Layout& layout) {
  const KernelSpec& kernel = excerpt.test_case.kernel;
  if (info(kernel.api).is_load_or_store() || kernel.weak) return std::nullopt;
  for (Call call : excerpt.calls) {
    const Bits initial = read_cell(excerpt.image, {call.step.offset}, kernel.type);
    call.step.expected = initial;
    if (value_after(kernel, call.step, initial) == initial) continue;
    Excerpt crowd = excerpt;
    crowd.calls = {call};
    crowd.is_crowd = true;
    unsigned blocks = excerpt.in_shared || kernel.scope < Scope::agent ? 1 : layout.blocks;
    unsigned threads = kernel.scope == Scope::singlethread ? 1
                       : kernel.scope == Scope::wavefront  ? layout.wave_size
                                                           : layout.block_size;
    unsigned rounds = layout.rounds;
    const Format format = info(kernel.type).format;
    if (format.is_float() && info(info(kernel.api).operation).kind == OperationInfo::arithmetic) {
      make_sums_exact(crowd);
      while (Bits{4} * rounds * blocks * threads * layout.participants > format.smallest_normal()) {
        (rounds > 1 ? rounds : blocks > 2 ? blocks : threads) /= 2;
      }
    }
    return resized(std::move(crowd), blocks, threads, rounds);
  }
  return std::nullopt;
}

Excerpt resized(Excerpt crowd, unsigned blocks, unsigned block_size, unsigned rounds) {
  const Step step = crowd.calls.front().step;
  const unsigned participants = crowd.layout().participants;
  crowd.block_size = block_size;
  crowd.calls.clear();
  for (unsigned i = 0; i < participants * rounds * blocks; ++i) {
    for (unsigned thread = 0; thread < block_size; ++thread) {
      crowd.calls.push_back({i / blocks / rounds, i / blocks % rounds, i % blocks,
                             thread / crowd.wave_size, thread % crowd.wave_size, step});
    }
  }
  return crowd;
}

}  // namespace cts::values
