#include "plan.hpp"

#include "cts/catalog/numbers.hpp"
#include "cts/random.hpp"

namespace cts::benchmark {
namespace {

constexpr unsigned cache_line = 128;

// Operands that fall, or rise, through the half of the range that `variant` picks. They never reach
// the initial value, and a float stays finite and normal.
Task trend(Format format, bool falling, unsigned variant, Random& random) {
  const Bits eighth = format.top_bit() / 4;
  const auto value_at = [&](Bits rank) {
    return value_of_rank(format, falling ? rank : rank ^ format.mask());
  };
  const Bits start = (variant % 2 == 0 ? 6 : 3) * eighth - random.below(block_size);
  const Bits step = format.width > 16 ? block_size : 1;
  return {.initial = value_at(7 * eighth),
          .operand = value_at(start),
          .stride = value_at(start - step) - value_at(start)};
}

// A whole number that changes its sign every round, so that no sum grows or rounds.
Task seesaw(Format format, Random& random) {
  return {.initial = from_double(format, 0.5),
          .operand = from_double(format, static_cast<double>(1 + random.below(4096))),
          .stride = format.top_bit()};
}

// A compare-and-swap loop retries only if memory changes, so the operands keep changing it. Only
// `and` and `or` cannot.
Task draw(Operation operation, Format format, unsigned variant, Random& random) {
  if (!info(operation).computes() || operation == Operation::max) {
    return trend(format, false, variant, random);
  }
  if (operation == Operation::min) return trend(format, true, variant, random);
  if (format.is_float()) return seesaw(format, random);
  const Bits initial = random.next() & format.mask();
  if (info(operation).kind == OperationInfo::wrapping)
    return {.initial = initial, .operand = 1000 + random.below(2)};
  return {.initial = initial, .operand = random.next(), .stride = random.next()};
}

}  // namespace

// A loop's time grows with the square of its rivals, so a block's threads are the most on a cell.
Plan make_plan(const KernelSpec& kernel, Pattern pattern, unsigned blocks, unsigned wave_size,
               std::uint64_t seed) {
  Random random(seed);
  const TypeInfo& type = info(kernel.type);
  const unsigned in_scope = kernel.scope == Scope::wavefront ? wave_size : block_size;
  Plan plan{kernel, pattern == Pattern::same ? in_scope : 1};
  const unsigned spacing = pattern == Pattern::adjacent ? type.bytes() : cache_line;
  const unsigned threads = blocks * block_size;
  const unsigned cells = (kernel.space == Space::shared ? block_size : threads) / plan.rivals;
  plan.bytes = std::size_t{cells} * spacing;
  plan.tasks.reserve(threads);
  // Drawing for a whole device would take longer than the launches, so its blocks repeat two.
  constexpr unsigned drawn = 2 * block_size;
  for (unsigned thread = 0; thread < threads; ++thread) {
    const unsigned cell = thread / plan.rivals;
    Task task = thread < drawn ? draw(info(kernel.api).operation, type.format, cell, random)
                               : plan.tasks[thread % drawn];
    task.offset = cell % cells * spacing;
    task.initializes = thread % plan.rivals == 0;
    if (!task.initializes) task.initial = plan.tasks.back().initial;
    plan.tasks.push_back(task);
  }
  return plan;
}

}  // namespace cts::benchmark
