#include "finding.hpp"

#include <algorithm>

#include "cts/runner/errors.hpp"
#include "cts/runner/options.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

// FNV-1a and then SplitMix64's finalizer. Unlike std::hash, it is the same on every machine.
std::uint64_t derive_seed(std::uint64_t seed, std::string_view name) {
  seed ^= 0xcbf29ce484222325;
  for (const unsigned char byte : name) seed = (seed * 0x100000001b3) ^ byte;
  seed = (seed ^ (seed >> 30)) * 0xbf58476d1ce4e5b9;
  seed = (seed ^ (seed >> 27)) * 0x94d049bb133111eb;
  return seed ^ (seed >> 31);
}

std::vector<HistogramRow> sum(std::vector<HistogramRow> rows,
                              const std::vector<HistogramRow>& more) {
  for (const HistogramRow& row : more) {
    const auto same = std::ranges::find(rows, row.outcome, &HistogramRow::outcome);
    if (same == rows.end()) {
      rows.push_back(row);
    } else {
      same->count += row.count;
      same->control += row.control;
    }
  }
  return rows;
}

// A failure outweighs a pass, and a pass a skip: one iteration that ran has checked something.
// A litmus control has to fire in only one of them.
void fold_in(Outcome& total, Outcome next) {
  const std::uint64_t operations = total.operations + next.operations;
  std::vector<HistogramRow> histogram = sum(total.histogram, next.histogram);
  const bool better_note = next.status == Outcome::Status::pass &&
                           (histogram.empty() ? total.message : next.message).empty();
  if (next.status == Outcome::Status::fail || total.status == Outcome::Status::skip ||
      better_note) {
    total = std::move(next);
  }
  total.operations = operations;
  total.histogram = std::move(histogram);
}

}  // namespace

std::uint64_t seed_of_iteration(std::uint64_t iteration) {
  return iteration == 0 ? options().seed : derive_seed(options().seed, std::to_string(iteration));
}

std::uint64_t seed_of_case(std::uint64_t run_seed, std::string_view test, std::string_view name) {
  return derive_seed(derive_seed(run_seed, test), name);
}

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Outcome attempt(const CaseBody& body, std::uint64_t seed) {
  try {
    return body(seed);
  } catch (const BadInput&) {
    throw;
  } catch (const MachineError&) {
    throw;
  } catch (const NoDevice&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const Unavailable& reason) {
    return skipped(Reason::memory_unavailable, reason.what());
  } catch (const DeviceError& error) {
    return failed(FailureKind::hip_error, error.what());
  } catch (const std::exception& error) {
    return failed(FailureKind::crash, concat("unexpected exception: ", error.what()));
  }
}

Finding over_iterations(Iterations iterations,
                        const std::function<std::optional<Outcome>(std::uint64_t)>& attempt_one) {
  const auto start = std::chrono::steady_clock::now();
  Finding finding{skipped(Reason::other, {})};
  for (std::uint64_t i = iterations.first; i < iterations.first + iterations.count; ++i) {
    std::optional<Outcome> next = attempt_one(i);
    if (!next) break;
    finding.iteration = i;
    fold_in(finding.outcome, std::move(*next));
    if (finding.outcome.status == Outcome::Status::fail) break;
  }
  finding.seconds = seconds_since(start);
  return finding;
}

}  // namespace cts
