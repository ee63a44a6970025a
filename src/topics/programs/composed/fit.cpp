// The axes of a composed program, and what makes one valid.
#include <algorithm>

#include "composed.hpp"
#include "cts/words.hpp"

namespace cts::programs::composed {
namespace {

bool has_role(const Program& program, Role role) {
  return std::ranges::any_of(program.flow.statements(), [&](const Statement& statement) {
    return statement.is_leaf() && program.composed.actions[statement.leaf].step->role == role;
  });
}

void fit_to_dialect(Action& action, const Dialect& dialect) {
  if (!dialect.has_shared_memory) action.memory = {};
  if (!dialect.has_fence_masks() || dialect.release.cuda) action.mask = {};
  if (dialect.release.cuda && action.scope->value < Scope::workgroup) action.scope = {};
  const FenceInfo* const fence = action.fence->value;
  if (fence != nullptr && reason_for_absence(*fence, dialect.release)) action.fence = {};
  if (action.step->name == "split-barrier" && dialect.release.generation != Generation::gfx12) {
    action.step.set("barrier");
  }
}

// Gives the leaves the first actions, in their own order.
void renumber(Program& program) {
  const Composed old = program.composed;
  program.composed.actions = {};
  std::uint8_t count = 0;
  for (Statement& statement : program.flow.statements()) {
    if (!statement.is_leaf()) continue;
    program.composed.actions[count] = old.actions[std::exchange(statement.leaf, count)];
    ++count;
  }
}

}  // namespace

void add_axes_of(Action& action, Axes& axes) {
  const StepRow& row = steps[action.step.row];
  if (row.role == Role::access) {
    axes.add("memory", action.memory).add("owner", action.owner).add("buffer", action.buffer);
    axes.add("column", action.column).add("field", action.field);
    if (row.writes()) axes.add("value", action.value);
    if (row.is_atomic()) axes.add("access-order", action.order).add("access-scope", action.scope);
    return;
  }
  axes.add("fence", action.fence).add("order", action.strength).add("scope", action.least_scope);
  if (row.role == Role::barrier) axes.add("fence-mask", action.mask);
  if (row.role == Role::await) axes.add("wait", action.wait);
}

void fit_action(Action& action, const LayoutRow& layout) {
  const StepRow& row = steps[action.step.row];
  const bool reaches_blocks = layout.blocks > 1 && action.memory->value == Space::global;
  if (!action.owner.is_plainest() && (!reaches_blocks || layout.teams == 1)) {
    action.owner.set(reaches_blocks ? "next-block" : layout.teams > 1 ? "next-team" : "own");
  }
  // A narrower one is a loop on the whole word, and so would race with its neighbours.
  const bool is_load_or_store = info(row.operation).kind == OperationInfo::access;
  if (!is_load_or_store && action.field->bytes < 4) action.field = {};
  if (!is_valid_order(row.operation, action.order->value)) action.order = {};
  if (row.role != Role::barrier && action.fence.is_plainest() &&
      !is_valid_order(row.operation, action.strength->value)) {
    action.strength = {};
  }
  if (!action.mask.is_plainest()) action.fence = {};
}

void add_axes(Program& program, Axes& axes) {
  Composed& composed = program.composed;
  axes.add("layout", composed.layout).add("lanes", composed.lanes);
  axes.add("flag-memory", composed.flag_memory);
  for (const Statement& statement : program.flow.statements()) {
    if (!statement.is_leaf()) continue;
    ++axes.part;
    add_axes_of(composed.actions[statement.leaf], axes);
  }
}

void fit(Program& program, const Dialect& dialect) {
  Composed& composed = program.composed;
  if (program.space->is_buffer() || contains(program.space->code, "$shared")) program.space = {};
  if (composed.lanes->value == Lanes::counted) composed.lanes = {};
  if (composed.layout->blocks > 1 || !dialect.has_shared_memory) composed.flag_memory = {};
  for (Action& action : composed.actions) {
    fit_to_dialect(action, dialect);
    fit_action(action, layouts[composed.layout.row]);
  }
  program.flow.tidy(false);
  while (const Culprit culprit = races_in(program).culprit) {
    program.flow.erase(*culprit);
    program.flow.tidy(false);
  }
  if (has_role(program, Role::access) && !has_role(program, Role::signal)) {
    composed.lanes = {};
    composed.flag_memory = {};
  }
  renumber(program);
}

}  // namespace cts::programs::composed
