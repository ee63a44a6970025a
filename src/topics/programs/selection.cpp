#include "selection.hpp"

#include <algorithm>
#include <charconv>

#include "cts/text.hpp"

namespace cts::programs {
namespace {

Numbers numbers_of(Seed run_seed, std::uint64_t iteration, unsigned count) {
  Random random(Random(run_seed).next() + iteration);
  Numbers numbers;
  for (unsigned i = 0; i < count; ++i) numbers.push_back(iteration == 0 ? i : random.next() >> 8);
  return numbers;
}

// --case can name any program, and not only those of the level.
Numbers numbers_in(Text name) {
  std::uint64_t number = 0;
  name.remove_prefix(std::min(name.size(), number_key.size() + 1));
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  return error == std::errc{} ? Numbers{number} : Numbers{};
}

}  // namespace

Numbers numbers_for(const Setup& setup, const Theme& theme, Counts counts) {
  if (const std::optional<std::string>& name = setup.options.only_case) return numbers_in(*name);
  const Level level = setup.options.level;
  const unsigned count =
      level == Level::quick
          ? counts.quick
          : std::max<unsigned>(level == Level::full ? counts.full : counts.standard,
                               theme.pins.size());
  Numbers numbers;
  for (std::uint64_t i = setup.iterations.first; i < setup.iterations.end; ++i) {
    std::ranges::copy(numbers_of(setup.options.seed, i, count), std::back_inserter(numbers));
  }
  return numbers;
}

Parameters name_of_program(std::uint64_t number) {
  return Parameters().add(number_key, concat(number));
}

const Pins& pins_of(const Theme& theme, std::uint64_t number) {
  return theme.pins[number % theme.pins.size()];
}

std::optional<Outcome> without_pins(const Program& program, const Pins& pins) {
  if (has_pins(program, pins)) return std::nullopt;
  std::string wanted;
  for (const auto& [key, name] : pins) wanted += concat(' ', key, '=', name);
  return skipped(Reason::function_absent, "this release or its target does not have" + wanted);
}

Compiler for_library(Compiler compiler, Library library) {
  // Only in this mode, which is HIP's for the standard library, can a kernel call its functions.
  // Its assertions would need the device's printf.
  if (library == Library::atomic_ref) {
    compiler.flags.insert(compiler.flags.end(),
                          {"-Xclang", "--hipstdpar", "-D_GLIBCXX_NO_ASSERTIONS"});
  }
  return compiler;
}

Dialect dialect_of(const Compiler& compiler, Library library) {
  return {compiler.release, std::ranges::count(compiler.flags, "-mtgsplit") == 0, compiler.features,
          library};
}

}  // namespace cts::programs
