#include "run.hpp"

#include <sched.h>

#include <algorithm>
#include <utility>

#include "bisect.hpp"
#include "cts/runner/errors.hpp"
#include "cts/text.hpp"
#include "json.hpp"
#include "replay.hpp"
#include "reproducer.hpp"
#include "shard.hpp"
#include "watchdog.hpp"

namespace cts {
namespace {

// A simulator needs the cores itself, and repeats a run only if one kernel runs at a time.
unsigned threads_for(const Device& device) {
  constexpr int most_that_help = 16;
  if (!options().reproducer_directory.empty()) return 1;  // shrinking needs the GPU to itself
  if (options().threads != 0) return options().threads;
  cpu_set_t cores{};
  if (device.simulated || sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return std::min(CPU_COUNT(&cores), most_that_help);
}

}  // namespace

Run::Run(std::FILE* console, const Selection& selection)
    : issues_(load_known_issues(options())),
      record_(options(), selection),
      console_(console),
      test_(std::string(whole_test), {}, {}, {}),
      target_(build_toolchain().architectures.front()),
      replay_program_(replay_program(options(), nullptr)) {
  if (selection.all_have_histograms) console_.show_all_histograms();
  if (selection.is_owed && !selection.share) {
    unmet_required_ = {options().required_tags.begin(), options().required_tags.end()};
  }
}

void Run::begin(const Device* device) {
  if (device != nullptr) {
    target_ = device->target;
    replay_program_ = replay_program(options(), device);
    record_.add(*device);
    threads_ = threads_for(*device);
  }
  console_.greet(device);
}

std::optional<Outcome> Run::run_ahead(std::vector<Ahead::Test> tests) {
  left_.clear();
  const bool has_earlier = has_cases_running();
  if (const std::scoped_lock lock(recording_); !tests.empty()) {
    ahead_.add_group(std::move(tests), threads_);
  }
  if (!has_earlier) return std::nullopt;
  if (std::optional<Outcome> error = ahead_.wait()) return error;
  const std::scoped_lock lock(recording_);
  start_turn({});
  for (Ahead::Test& test : ahead_.take_oldest()) {
    const auto has_finding = [](const Ahead::Job& job) { return job.finding.has_value(); };
    if (!test.jobs.empty() && std::ranges::all_of(test.jobs, has_finding)) {
      record_whole(test);
    } else {
      left_.push_back(test.name);
    }
  }
  return std::nullopt;
}

void Run::record_finding(Parameters parameters, Finding finding) {
  open_result(parameters.name(), seed_of_iteration(finding.iteration));
  result_.parameters = std::move(parameters);
  in_case_ = true;
  case_started_ = Clock::now() - std::chrono::duration_cast<Clock::duration>(
                                     std::chrono::duration<double>(finding.seconds));
  close_case(std::move(finding.outcome));
}

void Run::record_whole(Ahead::Test& test) {
  start_test(test.name, test.required);
  for (Ahead::Job& job : test.jobs) {
    if (job.finding && opens_case(job.parameters.name())) {
      record_finding(std::move(job.parameters), std::move(*job.finding));
    }
  }
  finish_test();
}

// The test will run again. That replaces a suspect's provisional verdict, but not a wrong result,
// which may be a race that does not show twice.
void Run::record_what_is_amiss(const Ahead::Test& test, const Outcome& death) {
  test_ = TestRun(test.name, {}, issues_, target_);
  for (const Ahead::Job& job : test.jobs) {
    const Ahead::Job::State state = job.state;
    if (state == Ahead::Job::State::suspect) {
      open_result(job.parameters.name(), options().seed);
      result_.parameters = job.parameters;
      result_.outcome = death;
      result_.verdict = Verdict::fail;
      record_.add_suspect(result_);
    } else if (state == Ahead::Job::State::ended && job.finding &&
               job.finding->outcome.status == Outcome::Status::fail) {
      record_finding(job.parameters, *job.finding);
    }
  }
}

ExitCode Run::name_suspects(const Outcome& failure) {
  for (const Ahead::Group& group : ahead_.groups()) {
    for (const Ahead::Test& test : group.tests) record_what_is_amiss(test, failure);
  }
  console_.print("while several cases ran at once: " + failure.message + '\n');
  record_.end(exit_skipped, true);
  return exit_skipped;
}

void Run::start_turn(const Turn& turn) {
  constexpr unsigned last_round = 32;  // which no run lasts long enough to finish
  turn_ = turn;
  turn_.round = std::min(turn.round, last_round);
  turn_started_ = Clock::now();
}

void Run::start_test(const std::string& name, const std::vector<std::string>& required) {
  required_ = required;
  after_case_ = std::exchange(turn_.after_case, {});
  resumed_ = !after_case_.empty();
  out_of_time_ = false;
  const std::uint64_t count = std::uint64_t{options().iterations} << turn_.round;
  iterations_ = {count - options().iterations, count};
  test_ = TestRun(name, required, issues_, target_);
  in_other_shard_ = !is_in_shard(name, options());
  started_tests_ += in_other_shard_ || options().only_case ? 0 : 1;
  console_.show_progress(name, tally_);
}

Iterations Run::take_iterations() { return std::exchange(iterations_, {}); }

bool Run::is_out_of_time() const { return seconds_since(turn_started_) >= turn_.seconds; }

bool Run::takes_case(const std::string& name) {
  if (in_other_shard_ || options().only_case.value_or(name) != name) return false;
  if (!after_case_.empty()) {
    if (name == after_case_) after_case_.clear();
    return false;
  }
  out_of_time_ = is_out_of_time();
  return !out_of_time_;
}

Finding Run::run_in_turn(const Parameters& parameters,
                         const std::optional<Toolchain>& own_toolchain, const CaseBody& body) {
  case_started_ = Clock::now();
  return over_iterations(iterations_, [&](std::uint64_t iteration) -> std::optional<Outcome> {
    if (iteration > iterations_.first && is_out_of_time()) return std::nullopt;
    open_result(parameters.name(), seed_of_iteration(iteration));
    result_.parameters = parameters;
    result_.own_toolchain = own_toolchain;
    result_.outcome = failed(FailureKind::crash, "the process ended during this case");
    test_.judge(result_);
    record_.add_provisional(result_);
    in_case_ = true;
    const Deadline deadline(options().deadline_seconds);
    restart_simulator(result_.seed);
    return attempt(body, result_.seed);
  });
}

bool Run::opens_case(const std::string& name) {
  if (!takes_case(name)) return false;
  found_only_case_ = true;
  if (test_.claim_name(name)) return true;
  interrupt(failed(FailureKind::nothing_ran, concat("two cases are named '", name, "'")));
  return false;
}

void Run::close_case(Outcome outcome) {
  close_result(std::move(outcome));
  console_.offer(result_);
}

void Run::run_case(const Parameters& parameters, const std::optional<Toolchain>& own_toolchain,
                   const CaseBody& body) {
  if (!opens_case(parameters.name())) return;
  if (test_.tally().cases() == 0) Watchdog::claim_signals();
  close_case(run_in_turn(parameters, own_toolchain, body).outcome);
  if (result_.verdict == Verdict::fail && !options().reproducer_directory.empty()) {
    console_.print(write_reproducer(result_));
  }
}

Outcome Run::finish_test() {
  if (in_other_shard_) return skipped(Reason::other, "it is in another shard");
  // --case shows too little of a test to say that it is empty, or that an issue has gone.
  if (options().only_case || out_of_time_) return test_.overall();
  if (resumed_) {
    if (after_case_.empty()) settle_test();
    return test_.overall();
  }
  if (test_.tally().cases() == 0) {
    interrupt(failed(FailureKind::nothing_ran, "the test has no case"));
  }
  for (const KnownIssue* issue : test_.fixed_issues()) {
    open_result(std::string(whole_test), options().seed);
    result_.verdict = Verdict::fixed;
    result_.issue = issue;
    result_.made_red = options().fixed_is_failure;
    keep_result();
    console_.offer(result_);
  }
  settle_test();
  return test_.overall();
}

void Run::settle_test() {
  if (in_other_shard_ || options().only_case) return;
  record_.finish_test(test_.name());
  ++settled_tests_;
}

std::string Run::state_json() const {
  return JsonObject()
      .text("record", record_.path())
      .text("test", test_.name())
      .count("finished", settled_tests_)
      .count("bytes", record_.kept_bytes())
      .count("phases", threads_ > 1 ? unsigned(Runs::in_turn) : 0)
      .count("red", tally_.red())
      .flag("hip_error", saw_hip_error_)
      .raw("left", json_list(left_))
      .json();
}

void Run::interrupt(const Outcome& outcome) {
  if (!in_other_shard_) close_case(outcome);
}

void Run::open_result(const std::string& name, std::uint64_t run_seed) {
  result_ = {};
  result_.test = test_.name();
  result_.name = name;
  result_.seed = seed_of_case(run_seed, test_.name(), name);
  result_.replay = replay_command(replay_program_, required_, test_.name(), name, run_seed);
}

void Run::close_result(Outcome outcome) {
  if (in_case_) {
    result_.seconds = seconds_since(case_started_);
  } else {
    open_result(std::string(whole_test), options().seed);
  }
  in_case_ = false;
  result_.outcome = std::move(outcome);
  if (result_.outcome.shrunk) result_.parameters = *result_.outcome.shrunk;
  test_.judge(result_);
  if (result_.verdict == Verdict::fail) {
    const std::optional<Toolchain>& own = result_.own_toolchain;
    result_.draft = own ? draft_known_issue(result_, *own, own->architectures.front())
                        : draft_known_issue(result_, tested_toolchain(), target_);
  }
  keep_result();
}

void Run::keep_result() {
  record_.add(result_);
  test_.count(result_);
  tally_.add(result_);
  note_for_git_bisect(result_);
  const Outcome& outcome = result_.outcome;
  saw_hip_error_ |=
      outcome.status == Outcome::Status::fail && outcome.kind == FailureKind::hip_error;
  if (result_.verdict == Verdict::skip) return;
  for (const std::string& tag : required_) unmet_required_.erase(tag);
}

ExitCode Run::end() {
  if (options().serves) {  // the gate is the whole run's, which has other processes too
    record_.end(exit_green);
    return exit_green;
  }
  const std::optional<std::string>& only_case = options().only_case;
  if (only_case && !found_only_case_ && tally_.red() == 0) {
    return end_with_error(concat("no selected test has a case named '", *only_case, "' at level ",
                                 name_of(options().level)));
  }
  if (tally_.red() > 0) return close(exit_red, "red");
  if (tally_.cases() == 0 && in_other_shard_) return close(exit_skipped, "red, the shard is empty");
  if (tally_.cases() == 0) return close(exit_red, "red, no case ran");
  if (tally_.count(Verdict::skip) == tally_.cases()) {
    return close(exit_skipped, "red, every case was skipped");
  }
  if (settled_tests_ < started_tests_) return close(exit_red, "red, a test was cut short");
  if (!unmet_required_.empty()) {
    return close(exit_red,
                 concat("red, no case ran with the required tag [", *unmet_required_.begin(), ']'));
  }
  return close(exit_green, tally_.count(Verdict::known) > 0 ? "green, with known issues" : "green");
}

ExitCode Run::end_with_error(const std::string& message) {
  console_.show_error(message);
  console_.show_gate("red, the run could not go on");
  try {
    record_.end(exit_bad_input);
  } catch (const BadInput& error) {
    if (error.what() != message) console_.show_error(error.what());
  }
  return exit_bad_input;
}

ExitCode Run::end_with_death(const Outcome& failure) {
  const std::scoped_lock lock(recording_);
  if (has_cases_running()) return name_suspects(failure);
  died_ = true;
  close_result(failure);
  console_.show(result_);
  if (result_.is_red()) return close(exit_red, "red, the run was cut short");
  if (options().serves) return close(exit_skipped, "a known issue ended this process");

  // The failure is waived, but what would have followed it must not look like a pass.
  const CaseResult known = result_;
  interrupt(
      skipped(Reason::cut_short, "a known issue ended the process before the remaining cases"));
  result_ = known;
  return close(tally_.red() > 0 ? exit_red : exit_skipped, "red, a known issue cut the run short");
}

ExitCode Run::close(ExitCode code, std::string_view gate) {
  record_.end(code, died_);
  console_.summarize(tally_, seconds_since(run_started_));
  console_.show_gate(gate);
  return code;
}

}  // namespace cts
