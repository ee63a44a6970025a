#include "shrink.hpp"

#include <algorithm>
#include <chrono>
#include <set>
#include <tuple>

namespace cts::values {
namespace {

using Clock = std::chrono::steady_clock;

// For the calls, and then again for a crowd.
constexpr std::chrono::seconds patience{3};
// A race needs more launches the fewer calls are left.
constexpr unsigned launches_by_pass[] = {1, 16, 256};

// Closes the gaps in one coordinate. Calls that shared a round, block or wave still do.
Excerpt renumbered(Excerpt excerpt, unsigned Call::* coordinate) {
  std::set<unsigned> used;
  for (const Call& call : excerpt.calls) used.insert(call.*coordinate);
  for (Call& call : excerpt.calls) {
    call.*coordinate = std::distance(used.begin(), used.find(call.*coordinate));
  }
  return excerpt;
}

// Threads that keep their order, and a wave that keeps one address, allow it.
Excerpt in_one_round(Excerpt excerpt) {
  const bool uniform = excerpt.test_case.kernel.shape != Shape::per_lane;
  std::set<std::tuple<unsigned, unsigned, unsigned, unsigned>> taken;
  for (const Call& call : excerpt.calls) {
    if (!taken.emplace(call.participant, call.block, call.wave, uniform ? 0 : call.lane).second) {
      return excerpt;
    }
  }
  for (Call& call : excerpt.calls) call.round = 0;
  return excerpt;
}

// To the aligned pieces of memory that have a cell, or the byte after one.
Excerpt cropped(Excerpt excerpt, std::uint32_t alignment) {
  const auto [lowest, highest] =
      std::ranges::minmax(excerpt.calls, {}, [](const Call& call) { return call.step.offset; });
  const std::uint32_t start = lowest.step.offset / alignment * alignment;
  const std::uint32_t after = highest.step.offset + info(excerpt.test_case.kernel.type).bytes();
  excerpt.image.resize(
      std::min<std::size_t>(excerpt.image.size(), after / alignment * alignment + alignment));
  excerpt.image.erase(excerpt.image.begin(), excerpt.image.begin() + start);
  for (Call& call : excerpt.calls) call.step.offset -= start;
  return excerpt;
}

// The kernel gives each thread a piece of shared memory.
unsigned smallest_block(const Excerpt& excerpt) {
  return excerpt.in_shared ? excerpt.image.size() / shared_bytes_per_thread : 1;
}

Excerpt without_idle_threads(Excerpt excerpt) {
  excerpt.block_size = smallest_block(excerpt);
  for (const Call& call : excerpt.calls) {
    excerpt.block_size =
        std::max(excerpt.block_size, call.wave * excerpt.wave_size + call.lane + 1);
  }
  return excerpt;
}

// One kernel makes the calls of all the parties, in blocks or rounds of their own.
Excerpt in_one_kernel(Excerpt excerpt) {
  const unsigned blocks = excerpt.layout().blocks;
  for (Call& call : excerpt.calls) call.block += std::exchange(call.participant, 0) * blocks;
  excerpt.test_case.parties = Parties::one_kernel;
  return excerpt;
}

Excerpt in_device_memory(Excerpt excerpt) {
  if (excerpt.test_case.parties == Parties::one_kernel) excerpt.test_case.memory = Memory::device;
  return excerpt;
}

class Shrinker {
 public:
  Shrinker(const Outcome& failure, const Machine& machine, const Oracle& oracle)
      : failure_(failure), machine_(machine), oracle_(oracle) {}

  // With the failure's own explanation if possible, so as not to end on another bug.
  std::optional<Shrunk> fewest_calls(const std::vector<Excerpt>& excerpts) {
    for (const unsigned launches : launches_by_pass) {
      launches_ = launches;
      for (const bool keeps_explanation : {true, false}) {
        keeps_explanation_ = keeps_explanation && (!best_ || keeps_explanation_);
        for (const Excerpt& each : excerpts) {
          if (!best_) adopt(each);
        }
        if (!best_) continue;
        simplify();
        if (excerpt().calls.size() <= most_listed_calls) break;
      }
    }
    return best_;
  }

  Shrunk smallest_crowd(const Excerpt& crowd) {
    keeps_explanation_ = false;
    any_kind_ = true;
    launches_ = launches_by_pass[1];
    if (!adopt(crowd)) return {crowd, std::nullopt};
    for (unsigned Layout::* extent : {&Layout::rounds, &Layout::blocks, &Layout::block_size}) {
      for (Layout half = excerpt().layout(); (half.*extent /= 2) > 0;) {
        if (half.block_size < smallest_block(crowd)) break;
        if (!adopt(resized(crowd, half.blocks, half.block_size, half.rounds))) break;
      }
    }
    return best_.value_or(Shrunk{crowd, std::nullopt});
  }

 private:
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): only called once a candidate was adopted.
  [[nodiscard]] const Excerpt& excerpt() const { return best_.value().excerpt; }

  // Takes the candidate for the best so far, if it fails as the case did.
  bool adopt(const Excerpt& candidate) {
    const Case& test_case = candidate.test_case;
    const Plan plan = candidate.plan();
    for (unsigned launch = 0; launch < launches_; ++launch) {
      if (candidate.calls.size() > most_listed_calls && Clock::now() > deadline_) break;
      Observation seen = machine_(plan, test_case.memory, test_case.parties);
      const Outcome outcome = keeps_explanation_
                                  ? judge_and_explain(plan, seen, oracle_, test_case.parties)
                                  : oracle_(plan, seen);
      if (outcome.status != Outcome::Status::fail) continue;
      if (keeps_explanation_ && outcome.explanation != failure_.explanation) continue;
      if (!any_kind_ && outcome.explanation.empty() && outcome.kind != failure_.kind) continue;
      best_ = {candidate, std::move(seen)};
      return true;
    }
    return false;
  }

  // The calls are in the order of their cells, so that whole cells go first.
  void drop_calls() {
    for (std::size_t length = excerpt().calls.size() / 2; length > 0; length /= 2) {
      for (std::size_t first = 0; first < excerpt().calls.size() && Clock::now() < deadline_;) {
        Excerpt candidate = excerpt();
        std::vector<Call>& calls = candidate.calls;
        calls.erase(calls.begin() + std::ptrdiff_t(first),
                    calls.begin() + std::ptrdiff_t(std::min(first + length, calls.size())));
        if (calls.empty() || !adopt(candidate)) first += length;
      }
    }
  }

  void simplify() {
    if (excerpt().test_case.parties != Parties::one_kernel) adopt(in_one_kernel(excerpt()));
    if (excerpt().test_case.memory != Memory::device) adopt(in_device_memory(excerpt()));
    drop_calls();
    if (!adopt(cropped(excerpt(), 16))) adopt(cropped(excerpt(), 128));
    adopt(in_one_round(excerpt()));
    for (unsigned Call::* coordinate : {&Call::round, &Call::block, &Call::wave, &Call::lane}) {
      // That would move blocks into other clusters.
      if (coordinate == &Call::block && excerpt().cluster_size > 1) continue;
      adopt(renumbered(excerpt(), coordinate));
    }
    adopt(without_idle_threads(excerpt()));
  }

  const Outcome& failure_;
  const Machine& machine_;
  const Oracle& oracle_;
  Clock::time_point deadline_ = Clock::now() + patience;
  unsigned launches_ = 1;
  bool keeps_explanation_ = true;
  bool any_kind_ = false;
  std::optional<Shrunk> best_;
};

}  // namespace

std::optional<Shrunk> shrink(const Case& test_case, const Plan& plan, const Outcome& failure,
                             const Machine& machine, const Oracle& oracle) {
  const std::vector<Excerpt> excerpts = excerpts_of(test_case, plan);
  if (excerpts.empty()) return std::nullopt;
  std::optional<Shrunk> few = Shrinker(failure, machine, oracle).fewest_calls(excerpts);
  if (few && few->excerpt.calls.size() <= most_listed_calls) return few;
  // A crowd has ordinary values.
  if (test_case.edge_values) return std::nullopt;
  const auto crowd = crowd_like(few ? few->excerpt : excerpts.back(), plan.layout);
  if (!crowd) return std::nullopt;
  return Shrinker(failure, machine, oracle).smallest_crowd(cropped(*crowd, 16));
}

}  // namespace cts::values
