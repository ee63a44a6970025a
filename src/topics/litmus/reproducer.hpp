// A litmus test as a program of its own.
#pragma once

#include "cases.hpp"
#include "cts/reproducer/reproducer.hpp"
#include "cts/runner/outcome.hpp"

namespace cts::litmus {

// In each round, for a `Team& t`. A thread that takes turns waits for those below `turn`.
std::string meeting_text(unsigned threads, std::string_view turn);

// Launches until instance `i` of team `t` meets the condition, and then prints the values.
std::string main_text(const TestLaunch& launch, const std::string& reset,
                      const std::string& condition, const std::string& format,
                      const std::string& values);

// For a forbidden outcome, or a kernel that crashes the compiler.
Reproducer reproducer_of(const Case& test_case, const Outcome& failure, const Device& device);

}  // namespace cts::litmus
