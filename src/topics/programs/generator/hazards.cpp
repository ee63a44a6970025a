#include "hazards.hpp"

#include <algorithm>

#include "cts/words.hpp"

namespace cts::programs {
namespace {

// Of its cells or its payload, or of a flag.
template <class Test>
bool has_space(const Program& program, Test test) {
  return test(program.space) || std::ranges::any_of(program.hand_off.edges, test, &Edge::space);
}

bool reaches_shared(const Choice<spaces>& space) { return space->reach != Reach::global; }

// The part of its index that is known only at run time is negative.
bool goes_below_its_array(const Program& program) {
  return program.addressing.offset->value > 0 || program.addressing.form->stride < 0;
}

bool goes_below_shared(const Program& program) {
  return goes_below_its_array(program) && has_space(program, reaches_shared);
}

bool calls_flat_builtin(const Program& program) {
  return program.context.function->name.starts_with("__builtin_amdgcn_flat_atomic");
}

// The optimizer sees the shared array, and yet has to make a generic pointer to it.
bool casts_index_below_shared(const Program& program) {
  return goes_below_its_array(program) && has_space(program, [&](const Choice<spaces>& space) {
           return reaches_shared(space) &&
                  (program.has_calls->value || contains(space->code, "$global") ||
                   calls_flat_builtin(program));
         });
}

bool dispatches(const Program& program) {
  return has_space(program, [](const Choice<spaces>& space) { return !space->mode.empty(); });
}

bool branches_or_points_by_lane(const Program& program) {
  const auto diverges = [](const Statement& statement) {
    return statement.selector->is_divergent();
  };
  return std::ranges::any_of(program.flow.statements(), diverges) ||
         has_space(program, [](const Choice<spaces>& space) {
           return space->reach == Reach::shared_if_odd;
         });
}

bool gives_shared_to_function(const Program& program) {
  return program.flow.has_calls() ||
         (program.has_calls->value && has_space(program, reaches_shared));
}

bool offsets_flat_builtin(const Program& program) {
  return calls_flat_builtin(program) &&
         (program.addressing.offset->value < 0 || program.addressing.form->stride < 0);
}

constexpr Hazard hazards[] = {
    {"clang-dispatch-loses-pointer", dispatches},
    {"clang-flat-builtin-negative-offset", offsets_flat_builtin},
    {"clang-flat-offset-leaves-aperture", goes_below_shared},
    {"clang-global-isel-shared-in-function-traps", gives_shared_to_function},
    {"clang-global-isel-uniform-phi", branches_or_points_by_lane},
    {"clang-shared-index-wraps", casts_index_below_shared},
};

}  // namespace

std::span<const Hazard> all_hazards() { return hazards; }

}  // namespace cts::programs
