#include "runner/execution/schedule.hpp"

#include <algorithm>
#include <random>

#include "cts/parallel.hpp"
#include "cts/runner/simulator.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

// The cases of so many tests are mixed, since neighbours wait for the same thing, be it the link to
// the host, the GPU's room or a core.
constexpr std::size_t tests_in_a_mix = 100;

// Shrinking a case, and then building and running its reproducer.
constexpr double seconds_for_a_reproducer = 900;

// Throws only what has to end the run.
Outcome outcome_of_exception() {
  try {
    throw;
  } catch (const BadInput&) {
    throw;
  } catch (const NoDevice&) {
    throw;
  } catch (const Unavailable& reason) {
    return skipped(Reason::memory_unavailable, reason.what());
  } catch (const DeviceError& error) {
    return failed(FailureKind::hip_error, error.what());
  } catch (const MachineError& error) {
    return errored(error.what());
  } catch (const std::system_error& error) {
    return errored(error.what());
  } catch (const std::bad_alloc&) {
    return errored("the host is out of memory");
  } catch (const std::exception& error) {
    return failed(FailureKind::crash, concat("unexpected exception: ", error.what()));
  }
}

}  // namespace

Schedule::Schedule(Setup setup, Work work, Machine& machine, Recorder& recorder, Hooks hooks)
    : setup_(std::move(setup)),
      work_(std::move(work)),
      machine_(machine),
      recorder_(recorder),
      hooks_(std::move(hooks)) {}

void Schedule::compile_ahead(const std::vector<Test>& tests) {
  std::set<KernelId> kernels;
  for (const Test& test : tests) {
    for (const Case& each : open(test)->cases) {
      if (each.needs.kernel) kernels.insert(*each.needs.kernel);
    }
  }
  if (kernels.empty()) return;
  machine_.compile(setup_, kernels, [&](std::size_t done, std::size_t total) {
    recorder_.show_compiling(done, total);
  });
}

// Only scripts/run-tests can find out which of several cases ended a process.
unsigned Schedule::threads() const {
  constexpr std::size_t most_that_help = 16;
  const Options& options = setup_.options;
  const bool needs_series =
      work_.only_unended || !setup_.device_if_present || !options.reproducer_directory.empty();
  if (options.action != Options::Action::work || needs_series) return 1;
  if (options.threads != 0) return options.threads;
  return setup_.device().simulated ? 1 : std::min(cores(), most_that_help);
}

bool Schedule::is_out_of_time() const {
  return work_.seconds && seconds_since(started_) >= *work_.seconds;
}

void Schedule::run(const std::vector<Test>& tests) {
  if (work_.only_compiles) return;
  started_ = std::chrono::steady_clock::now();
  constexpr unsigned last_round = 32;  // which no run lasts long enough to finish
  const bool goes_round = work_.seconds && !work_.only_unended && !work_.only_quick;
  do {
    const std::uint64_t count = std::uint64_t{setup_.options.iterations} << work_.round;
    setup_.iterations.first = count - setup_.options.iterations;
    setup_.iterations.end = setup_.iterations.first + count;
    run_round(tests);
    work_.earlier.clear();
  } while (goes_round && !is_out_of_time() && ++work_.round < last_round);
}

void Schedule::run_round(std::vector<Test> tests) {
  // Managed memory has hung some GPUs, and by then every other result is on record.
  const auto managed = std::ranges::stable_partition(
      tests, [](const Test& test) { return !test.has_tag("managed"); });
  Phases phases = {
      {threads() > 1 ? Sharing::with_any : Sharing::alone, {tests.begin(), managed.begin()}}};
  while (!phases.empty() && phases.begin()->first != Sharing::alone) run_side_by_side(phases);
  run_in_series(phases[Sharing::alone]);
  run_in_series({managed.begin(), managed.end()});
}

void Schedule::run_in_series(const std::vector<Test>& tests) {
  pool_.use_threads(1);
  for (const Test& test : tests) {
    if (is_out_of_time()) return;
    if (hooks_.abort_after > 0 && recorder_.red_tests() >= hooks_.abort_after) return;
    Jobs jobs;
    add_jobs(open(test), jobs);
    pool_.add(std::move(jobs));
    pool_.wait();
    Watchdog::expect_progress(0);
  }
}

// Runs the first phase. A test that turns out to belong to a later one moves there.
void Schedule::run_side_by_side(Phases& phases) {
  const auto [phase, tests] = *phases.begin();
  pool_.use_threads(threads());
  std::minstd_rand random(setup_.options.seed);
  std::vector<Sharing> own_phase(tests.size(), phase);
  const std::size_t mixes = tests.size() / tests_in_a_mix + 1;
  for (std::size_t mix = 0; mix < mixes && !is_out_of_time(); ++mix) {
    Jobs jobs;
    for (std::size_t i = mix; i < tests.size(); i += mixes) {
      const std::shared_ptr<OpenTest> test = open(tests[i]);
      for (const Case& each : test->cases)
        own_phase[i] = std::max(own_phase[i], each.needs.sharing);
      if (own_phase[i] == phase) add_jobs(test, jobs);
    }
    std::shuffle(jobs.begin(), jobs.end(), random);
    const std::size_t count = jobs.size();
    pool_.add(std::move(jobs));
    pool_.wait(count);  // the next mix is listed while this one runs
  }
  pool_.wait();
  Watchdog::expect_progress(0);
  for (std::size_t i = 0; i < tests.size(); ++i) phases[own_phase[i]].push_back(tests[i]);
  phases.erase(phase);
}

std::shared_ptr<OpenTest> Schedule::open(const Test& test) {
  const auto opened = std::make_shared<OpenTest>(test);
  recorder_.note_listing(opened);
  try {
    opened->cases = test.cases(setup_);
  } catch (const std::exception&) {
    opened->obstacle = outcome_of_exception();
  }
  return opened;
}

void Schedule::add_jobs(const std::shared_ptr<OpenTest>& test, Jobs& jobs) {
  const auto& earlier = work_.earlier[test->test.name()];
  test->is_whole = !work_.only_unended && !setup_.options.only_case;
  recorder_.start_test(*test);
  for (std::size_t position = 0; position < test->cases.size(); ++position) {
    const Case& each = test->cases[position];
    Iterations iterations = each.needs.runs_once ? Iterations{} : setup_.iterations;
    if (each.needs.is_costly) {
      iterations.end =
          iterations.first + (std::uint64_t{setup_.options.iterations_if_costly} << work_.round);
    }
    if (const auto state = earlier.find(each.parameters.name()); state != earlier.end()) {
      const auto& [next_iteration, ran, failed] = state->second;
      if (ran) recorder_.recall(*test, each, failed);
      if (!next_iteration) continue;
      iterations.first = *next_iteration;
    } else if (work_.only_unended) {
      continue;
    }
    ++test->unended;
    jobs.emplace_back([this, test, position, iterations](Context& context) {
      run_case(context, *test, position, iterations);
    });
  }
  if (test->unended == 0) recorder_.end_test(*test);
}

void Schedule::run_case(Context& context, OpenTest& test, std::size_t position,
                        Iterations iterations) {
  if (is_out_of_time()) return;
  OpenCase open{test, position, iterations, work_.round};
  recorder_.start_case(open);
  try {
    for (bool is_last = false; !is_last;) {
      Outcome outcome = attempt(context, test.cases[position], open.seed(setup_.options));
      const Needs& needs = test.cases[position].needs;
      if (outcome.status == Outcome::Status::fail && (needs.kernel || needs.takes_repairs) &&
          context.may_run_again(outcome)) {
        outcome.repair = repair_that_cures(context, open, outcome);
      }
      is_last = open.iterations.first + 1 == iterations.end || is_out_of_time();
      recorder_.add(open, std::move(outcome), is_last);
    }
  } catch (...) {
    recorder_.forget(open);
    throw;
  }
  if (open.worst && open.worst->verdict == Verdict::fail &&
      !setup_.options.reproducer_directory.empty()) {
    Watchdog::expect_progress(seconds_for_a_reproducer);
    recorder_.print(hooks_.write_reproducer(*open.worst, setup_));
  }
  if (open.iterations.first == iterations.end && --test.unended == 0) recorder_.end_test(test);
}

// Each repair is added to those before it, since two bugs can meet in one kernel.
std::optional<std::string> Schedule::repair_that_cures(Context& context, const OpenCase& open,
                                                       const Outcome& failure) {
  std::optional<std::string> cure;
  for (const std::string& repair : recorder_.repairs_to_try(open, failure)) {
    context.repairs.push_back(repair);
    const Outcome again =
        attempt(context, open.test.cases[open.position], open.seed(setup_.options));
    if (again.status == Outcome::Status::fail) cure = "";
    if (again.status != Outcome::Status::pass) continue;
    cure = repair;
    break;
  }
  context.repairs.clear();
  return cure;
}

Outcome Schedule::attempt(Context& context, const Case& test_case, Seed seed) {
  const Needs& needs = test_case.needs;
  if (context.options.replaces_kernels() && !needs.kernel && !needs.toolchain) {
    return skipped(Reason::built_in_kernel,
                   "its kernel is built into the executable, and cannot be compiled at run time");
  }
  const std::unique_lock has_simulator = take_simulator(seed);
  // Cases slow each other down, so the deadline is for any of them to get on.
  Watchdog::expect_progress(context.options.deadline_seconds);
  try {
    // So that a case which calls HIP itself has the right device.
    if (context.device_if_present) context.gpu();
    context.longest_launch = 0;
    Outcome outcome = test_case.run(context, seed);
    if (context.is_on_hardware()) outcome.longest_launch = context.longest_launch;
    return outcome;
  } catch (const GpuFault& fault) {
    hooks_.die({fault.outcome, std::string(name_of(fault.outcome.kind))});
    return fault.outcome;
  } catch (const DeviceError& error) {
    Outcome outcome = failed(FailureKind::hip_error, error.what());
    if (context.device_if_present && machine_.is_spoiled()) hooks_.die({outcome, "hip-error"});
    return outcome;
  } catch (const std::exception&) {
    return outcome_of_exception();
  }
}

}  // namespace cts
