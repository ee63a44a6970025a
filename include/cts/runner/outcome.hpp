// What one case found, before known issues turn it into a verdict.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cts/catalog/reasons.hpp"
#include "cts/runner/parameters.hpp"

namespace cts {

// Known-issue entries name these, so an entry waives one way of failing and no other.
enum class FailureKind {
  wrong_final,   // a cell ended on a value that no serial order gives
  wrong_return,  // the returned values fit no serial order
  stray_write,   // a guard byte or an inactive lane's slot changed
  nothing_ran,   // the kernel left no trace of having run
  missing_api,   // the toolchain lacks what its release should have
  compiler_crash,
  missing_diagnostic,
  unexpected_diagnostic,
  hip_error,
  hang,
  crash,
  forbidden_outcome,   // a litmus test showed what the memory model rules out
  wrong_ir,            // the compiler's IR is invalid, or holds another atomic than was asked for
  wrong_machine_code,  // its machine code breaks a rule of the memory model
};

// How often a litmus test, and its weakened control, ended in one way.
struct HistogramRow {
  std::string outcome;
  std::uint64_t count = 0;
  std::uint64_t control = 0;
  bool forbidden = false;
};

// A benchmark's launches, in seconds. The spread is from the first quartile to the third.
struct Timing {
  double median = 0;
  double low = 0;
  double high = 0;
  unsigned samples = 0;
  std::uint64_t operations = 0;  // in each launch
};

struct Reproducer;  // reproducer.hpp

struct Outcome {
  enum class Status { pass, fail, skip, error };

  Status status = Status::pass;
  FailureKind kind = FailureKind::crash;  // meaningful only for a failure
  std::string message;                    // a pass's note, a failure's detail or a skip's reason
  std::uint64_t operations = 0;           // how many atomic operations were checked
  Reason reason = Reason::none;           // of a skip or a note
  std::vector<std::string> rules = {};    // the lowering rules that a failure breaks
  std::string explanation = {};           // the wrong semantics that give a failure's values
  // The repair of its kernel after which the case passed. Empty if none helped, and nothing if none
  // was tried.
  std::optional<std::string> repair = {};
  std::string traits = {};  // what a shrunk case needs in order to fail
  std::vector<HistogramRow> histogram = {};
  std::string printout = {};  // for the console, whatever the verdict
  std::optional<Timing> timing = {};
  double longest_launch = 0;                                    // in seconds, on hardware
  std::vector<std::pair<std::string, std::string>> facts = {};  // what else the case found out
  std::function<Reproducer()> reproducer = {};                  // of a failure, for --reproducer
  // Of the plainest case that fails alike. Known issues and the record then go by these.
  std::optional<Parameters> shrunk = {};
};

// Its kernel may have faulted or hung.
inline bool is_fault(const Outcome& outcome) {
  return outcome.status == Outcome::Status::fail &&
         (outcome.kind == FailureKind::crash || outcome.kind == FailureKind::hang ||
          outcome.kind == FailureKind::hip_error);
}

// A case throws this if a process that it started has faulted on hardware. This process then ends
// too, since the driver may have reset the GPU under it.
struct GpuFault {
  Outcome outcome;
};

inline Outcome passed(std::uint64_t operations = 0) {
  return {.message = {}, .operations = operations};
}

inline Outcome passed(std::uint64_t operations, Reason reason, std::string note) {
  return {.message = std::move(note), .operations = operations, .reason = reason};
}

inline Outcome failed(FailureKind kind, std::string detail) {
  return {.status = Outcome::Status::fail, .kind = kind, .message = std::move(detail)};
}

// The suite could not find out.
inline Outcome errored(std::string cause) {
  return {.status = Outcome::Status::error, .message = std::move(cause)};
}

inline Outcome skipped(Reason reason, std::string message) {
  return {.status = Outcome::Status::skip, .message = std::move(message), .reason = reason};
}

}  // namespace cts
