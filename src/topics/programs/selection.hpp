// Which programs a test has, and how a compiler is set up for them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cts/compiler/compiler.hpp"
#include "run_cases.hpp"

namespace cts::programs {

using Numbers = std::vector<std::uint64_t>;

inline constexpr Text number_key = "program";

Numbers numbers_for(const Setup& setup, const Theme& theme, Counts counts);
Parameters name_of_program(std::uint64_t number);
const Pins& pins_of(const Theme& theme, std::uint64_t number);

// A skip, if the program's dialect lacks what its test is about.
std::optional<Outcome> without_pins(const Program& program, const Pins& pins);

Compiler for_library(Compiler compiler, Library library);
Dialect dialect_of(const Compiler& compiler, Library library);

}  // namespace cts::programs
