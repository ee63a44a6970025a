// A test lists its cases as data. Describing, compiling ahead and running all read that list.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "cts/catalog/kernel_id.hpp"
#include "cts/known_bugs/witness.hpp"
#include "cts/runner/context.hpp"
#include "cts/runner/outcome.hpp"
#include "cts/runner/parameters.hpp"

namespace cts {

using Seed = std::uint64_t;

// What a case may share the GPU with. With several threads, a run has a phase for each of these,
// and a test goes with the last that any of its cases names.
enum class Sharing {
  with_any,
  with_host_memory,  // whose traffic on the link would slow all others down
  with_parties,      // which meet more surely on an idle GPU
  alone,
};

// A case with neither a kernel nor a toolchain has its code in the executable. With --compiler it
// skips, since it would run the build's code in that compiler's name.
struct Needs {
  std::optional<KernelId> kernel = {};
  Sharing sharing = Sharing::alone;
  // Of a case that compiles its own code, with one architecture. Known issues then go by this.
  std::shared_ptr<const Toolchain> toolchain = {};
  bool runs_once = false;      // its test lists new cases for each iteration
  bool is_costly = false;      // so that it gets fewer seeds by default
  bool takes_repairs = false;  // its own code gets Context::repairs, as a kernel does
  AskWitness ask_witness =
      {};  // of a case that tests another compiler than a clang, such as hipRTC
};

struct Case {
  Parameters parameters;  // they give its name, which is unique in its test and gives its seed
  Needs needs;
  // It outlives the listing, so it must own what it uses. errors.hpp says what it may throw.
  std::function<Outcome(Context&, Seed)> run;
};

using CaseLister = std::function<std::vector<Case>(const Setup&)>;

// All that the body of a Catch2 test does is to call this.
void list_cases(const CaseLister& lister);

// A case whose outcome is settled without running anything, such as a skip.
inline Case settled_case(Parameters parameters, Outcome outcome) {
  return {std::move(parameters), {}, [kept = std::move(outcome)](Context&, Seed) { return kept; }};
}

}  // namespace cts
