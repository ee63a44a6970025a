// Compares an image with the reference, and names the first difference.
#include <algorithm>
#include <optional>

#include "cts/catalog/numbers.hpp"
#include "cts/text.hpp"
#include "plan.hpp"

namespace cts::collective {
namespace {

std::optional<std::size_t> first_difference(const Array& array, const Image& expected,
                                            const Image& seen) {
  for (std::size_t index = 0; index < array.size(); ++index) {
    if (array.get(expected, index) != array.get(seen, index)) return index;
  }
  return std::nullopt;
}

// "round 2, block 1, thread 70"
std::string locate(const Array& array, std::size_t index) {
  const std::size_t row = index / array.row_length;
  const unsigned blocks = std::max(array.blocks, 1U);
  return concat(array.rounds > 0 ? concat("round ", row / blocks, ", ") : "",
                array.blocks > 0 ? concat("block ", row % blocks, ", ") : "", array.item,
                array.row_length > 1 ? concat(' ', index % array.row_length) : "");
}

std::optional<Outcome> check_array(const Plan& plan, const Array& array, const Image& expected,
                                   const Image& seen) {
  const std::optional<std::size_t> index = first_difference(array, expected, seen);
  if (!index) return std::nullopt;
  const Format format = info(plan.type).format;
  const Bits wanted = array.get(expected, *index);
  const std::string observed =
      concat(locate(array, *index), ": observed ", describe(format, array.get(seen, *index)));
  if (wanted == array.get(plan.image, *index) && &array != &plan.tickets) {
    return failed(FailureKind::stray_write,
                  concat(observed, "; expected it to stay ", describe(format, wanted)));
  }
  const bool of_a_thread = &array == &plan.outputs;
  const bool any_order = of_a_thread && plan.workload == Workload::compaction;
  return failed(of_a_thread ? FailureKind::wrong_return : FailureKind::wrong_final,
                concat(observed, "; expected ", any_order ? "a place nobody has, such as " : "",
                       describe(format, wanted)));
}

}  // namespace

Outcome judge(const Plan& plan, const Image& seen) {
  if (seen.size() != plan.image.size()) {
    return failed(FailureKind::nothing_ran, "the launch gave no observation");
  }
  const Image expected = reference(plan, seen);
  if (expected == seen) return passed(plan.operations());

  if (const auto thread = first_difference(plan.signatures, expected, seen)) {
    return failed(FailureKind::nothing_ran,
                  locate(plan.signatures, *thread) + " left no sign of having run to its end");
  }
  for (const Array* array :
       {&plan.shared_guards, &plan.outputs, &plan.partials, &plan.tickets, &plan.totals}) {
    if (auto failure = check_array(plan, *array, expected, seen)) return *failure;
  }
  const auto [before, after] = std::ranges::mismatch(expected, seen);
  return failed(FailureKind::stray_write,
                concat("the guard byte at offset ", before - expected.begin(), " changed from 0x",
                       std::hex, +*before, " to 0x", +*after));
}

}  // namespace cts::collective
