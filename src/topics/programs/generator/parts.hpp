// What contexts and hand-offs both build their source and their launches from.
#pragma once

#include <initializer_list>
#include <utility>

#include "cts/words.hpp"
#include "launch.hpp"

namespace cts::programs {

std::string literal(Type type, Bits value);

// An array of cells, payloads or flags for each instance, in global or shared memory or both.
struct Place {
  std::string name;
  Text type;
  unsigned element_bytes;
  const SpaceRow& space;
  Addressing addressing;

  [[nodiscard]] unsigned elements() const;
  [[nodiscard]] bool reaches_shared() const { return space.reach != Reach::global; }

  // Shared memory starts as a copy of an array in global memory.
  void add_arrays(Launch& launch, unsigned instances, Bits fill) const;
  [[nodiscard]] std::string array_with(unsigned slot, const Launch& launch) const;
  [[nodiscard]] std::size_t element_of(unsigned instance, unsigned slot) const;

  // These use the variables `instance`, `thread`, `zero` and `back`.
  [[nodiscard]] std::string declarations(const Launch& launch) const;
  [[nodiscard]] std::string copy_back(const Launch& launch) const;
  [[nodiscard]] std::string address(Text slot, Text arm = {}) const;
};

struct Call {
  Api api;
  TypeRow type;
  Order order;
  Order failure_order;
  Scope scope;
  Late late = Late::nothing;
  bool is_volatile = false;
  bool is_by_reference = false;  // through std::atomic_ref
};

// Defines `RESULT name(T* cell, T operand, T expected, int zero)`, which makes the call and then
// runs `ending`. That finds the call's `result`; for a compare-exchange, the old value.
std::string function_for(const Call& call, const Program& program, Text result_type,
                         const std::string& name, const std::string& ending);

// Each kind has its own. The functions of launch.hpp add what the kinds share.
struct Code {
  std::string functions;
  std::string body;
};

Code context_code(const Program& program, const Dialect& dialect, const Launch& launch);
void plan_context(const Program& program, Scale scale, Random& random, Launch& launch);
void run_context_serially(const Program& program, Launch& launch);
Outcome judge_context(const Program& program, const Launch& before, const Launch& after);

// One of a context's calls, as the host knows it.
struct Made {
  Bits operand;
  Bits expected;
  std::size_t result;  // its element of `results`
};

std::vector<Made> calls_of(const Program& program, const Launch& launch);
// If not, every order of the calls on a cell gives the same results, though to other threads.
bool order_matters(const Context& context);

Code hand_off_code(const Variant& variant, const Dialect& dialect, const Launch& launch);
void plan_hand_off(const Program& program, Scale scale, Random& random, Launch& launch);
void run_hand_off_serially(const Program& program, Launch& launch);
Outcome judge_hand_off(const Program& program, const Launch& before, const Launch& after);

}  // namespace cts::programs
