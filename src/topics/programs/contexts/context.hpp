// Contexts, as a kind of program. choices.hpp says what they are.
#pragma once

#include "topics/programs/generator/program.hpp"

namespace cts::programs::contexts {

void add_axes(Program& program, Axes& axes);
void grow(Program& program, Random& random);
void fit(Program& program, const Dialect& dialect);
void plan(const Program& program, Scale scale, Random& random, Launch& launch);
Code code(const Variant& variant, const Dialect& dialect, const Launch& launch);
void run_serially(const Program& program, Launch& launch);
Outcome judge(const Program& program, const Launch& before, const Launch& after);

inline constexpr unsigned threads = slots_per_array;  // so that the last wave of 64 is half empty
inline constexpr unsigned most_trips = 7;
inline constexpr unsigned results_per_thread = most_trips + 1;  // the last is of the plain load
inline constexpr int stored_before = 42;

// Each leaf of the flow is a call. Its result has the place of the leaf's number plus the trip.
inline unsigned trip_of(const Flow& flow, const Visit& visit) {
  return flow.statements()[visit.statement].leaf + visit.trip;
}

Place cells_of(const Program& program);
const UseRow& use_of(const Context& context);

// One of a context's calls, as the host knows it.
struct PlannedCall {
  Bits operand;
  Bits expected;
  std::size_t result;  // its element of `results`
};

std::vector<PlannedCall> calls_of(const Program& program, const Launch& launch);
// If not, every order of the calls on a cell gives the same results, though to other threads.
bool order_matters(const Context& context);

}  // namespace cts::programs::contexts
