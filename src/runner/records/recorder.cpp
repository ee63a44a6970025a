#include "runner/records/recorder.hpp"

#include <algorithm>
#include <unordered_set>

#include "cts/runner/replay.hpp"
#include "cts/runner/scenario.hpp"
#include "cts/text.hpp"
#include "runner/options/tables.hpp"

namespace cts {
namespace {

// For the console. The scripts combine the record's outcomes by the same precedence.
void combine(std::optional<CaseResult>& worst, CaseResult next) {
  if (!worst) return void(worst = std::move(next));
  if (precedence_of(next) > precedence_of(*worst)) std::swap(*worst, next);
  worst->outcome.operations += next.outcome.operations;
  std::vector<HistogramRow>& rows = worst->outcome.histogram;
  for (const HistogramRow& row : next.outcome.histogram) {
    const auto same = std::ranges::find(rows, row.outcome, &HistogramRow::outcome);
    if (same == rows.end()) {
      rows.push_back(row);
    } else {
      same->count += row.count;
      same->control += row.control;
    }
  }
}

std::optional<Outcome> flaw_of(const OpenTest& test) {
  if (test.obstacle) return test.obstacle;
  if (test.cases.empty() && test.is_whole) {
    return failed(FailureKind::nothing_ran, "the test has no case");
  }
  std::unordered_set<std::string_view> names;
  for (const Case& each : test.cases) {
    if (names.insert(each.parameters.name()).second) continue;
    return failed(FailureKind::nothing_ran, "two cases are named '" + each.parameters.name() + "'");
  }
  return std::nullopt;
}

}  // namespace

Recorder::Recorder(const Setup& setup, const Options& of_run, const Selection& selection,
                   const std::string& record_path, std::FILE* console)
    : setup_(setup),
      selection_(selection),
      issues_(load_known_issues(setup.options)),
      on_device_(setup.toolchain),
      witnesses_(setup.options),
      replay_program_(replay_program(setup.options, {})),
      record_(record_path, setup.options.record_directory),
      console_(console, setup.options) {
  record_.append(start_line({of_run, setup.toolchain, setup.selected_tests}, selection));
  const auto has_histograms = [](const Test& test) { return test.has_tag("memorder"); };
  if (std::ranges::all_of(selection.share, has_histograms)) console_.show_all_histograms();
}

void Recorder::begin() {
  const std::scoped_lock lock(mutex_);
  if (const std::optional<Device>& device = setup_.device_if_present) {
    on_device_.architectures = {device->target};
    replay_program_ = replay_program(setup_.options, device);
    record_.append(device_line(*device));
  }
  console_.greet(setup_);
  // All the witnesses would take another compiler longer than a few tests that were named by hand.
  const bool is_brief =
      setup_.options.replaces_kernels() && selection_.is_whole_run && !selection_.filters.empty();
  if (!record_.exists() || setup_.options.only_case || is_brief) return;
  if (const Survey survey = witnesses_.survey(on_device_); !survey.empty()) {
    record_.append(bugs_line(survey, on_device_));
    for (const auto& [bug, finding] : survey) {
      if (finding.presence != Presence::absent) introduce(bug);
    }
  }
}

void Recorder::print(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  console_.print(text);
}

void Recorder::show_compiling(std::size_t done, std::size_t total) {
  if (total == 0) return;
  const std::scoped_lock lock(mutex_);
  record_.append(compiling_line(done, total));
  console_.print(concat("compiled ", done, " of ", total, total == 1 ? " kernel\n" : " kernels\n"));
}

// `test_case` is null for the test as a whole.
CaseResult Recorder::result_for(const OpenTest& test, const Case* test_case, Seed run_seed) const {
  CaseResult result;
  result.test = test.test.name();
  result.topic = test.topic;
  result.name = whole_test;
  if (test_case != nullptr) {
    result.name = test_case->parameters.name();
    result.parameters = test_case->parameters;
    if (test_case->needs.toolchain) result.own_toolchain = *test_case->needs.toolchain;
    result.kernel = test_case->needs.kernel;
    result.ask_witness = test_case->needs.ask_witness;
  }
  result.run_seed = run_seed;
  result.seed = seed_of_case(run_seed, result.test, result.name);
  result.replay =
      replay_command(replay_program_, test.judge->required(), result.test, result.name, run_seed);
  return result;
}

void Recorder::judge(const OpenTest& test, CaseResult& result, Outcome outcome) const {
  result.outcome = std::move(outcome);
  if (result.outcome.shrunk) result.parameters = *result.outcome.shrunk;
  test.judge->judge(result);
  if (result.verdict != Verdict::fail) return;
  result.draft = draft_known_issue(result, result.own_toolchain.value_or(on_device_));
}

CaseResult Recorder::judged(const OpenCase& open, Outcome outcome) const {
  CaseResult result =
      result_for(open.test, &open.test.cases[open.position], open.run_seed(setup_.options));
  result.seconds = seconds_since(open.started);
  judge(open.test, result, std::move(outcome));
  return result;
}

std::vector<std::string> Recorder::repairs_to_try(const OpenCase& open, Outcome failure) const {
  CaseResult result = result_for(open.test, &open.test.cases[open.position], 0);
  result.outcome = std::move(failure);
  return open.test.judge->repairs_to_try(result);
}

void Recorder::open_judge(OpenTest& test) const {
  if (test.judge) return;
  test.judge = std::make_unique<TestJudge>(
      test.test.name(), test.test.tags_among(setup_.options.required_tags), issues_, on_device_,
      [this](const Bug& bug, const CaseResult& result) {
        return witnesses_.find(bug, result, on_device_);
      });
}

void Recorder::note_listing(const std::shared_ptr<OpenTest>& test) {
  std::shared_ptr<OpenTest> earlier;  // which is freed outside the lock
  const std::scoped_lock lock(mutex_);
  earlier = std::exchange(listed_last_, test);
}

void Recorder::start_test(OpenTest& test) {
  const std::optional<Outcome> flaw = flaw_of(test);
  const std::scoped_lock lock(mutex_);
  open_judge(test);
  console_.show_progress(test.test.name(), tally_);
  if (!flaw) return;
  test.cases.clear();
  CaseResult result = result_for(test, nullptr, setup_.options.seed);
  judge(test, result, *flaw);
  keep_for_whole_test(test, result);
  test.is_whole = false;  // so that no waiver can stand for the cases that it should have had
}

void Recorder::recall(OpenTest& test, const Case& test_case, bool has_failed) {
  // A generated program that failed may have shrunk to any parameters.
  const bool is_any = has_failed && test_case.needs.runs_once;
  CaseResult result = result_for(test, is_any ? nullptr : &test_case, setup_.options.seed);
  result.outcome.status = has_failed ? Outcome::Status::fail : Outcome::Status::pass;
  const std::scoped_lock lock(mutex_);
  test.judge->count(result);
}

void Recorder::end_test(OpenTest& test) {
  const std::scoped_lock lock(mutex_);
  if (test.is_whole) {
    for (const KnownIssue* issue : test.judge->fixed_issues()) {
      CaseResult result = result_for(test, nullptr, setup_.options.seed);
      result.verdict = Verdict::fixed;
      result.issue = issue;
      result.bug = issue->bug;
      result.made_red = setup_.options.fixed_is_failure;
      keep_for_whole_test(test, result);
    }
    record_.append(test_line(test.test.name()));
  }
  red_tests_ += test.tally.red() > 0 ? 1 : 0;
  ended_tests_[test.test.name()] = test.tally.overall();
  whole_tests_ += test.is_whole ? 1 : 0;
}

void Recorder::start_case(OpenCase& open) {
  open.id = next_id_++;
  std::string line;
  if (record_.exists()) {
    line = running_line(
        open, result_for(open.test, &open.test.cases[open.position], open.run_seed(setup_.options)),
        setup_.options);
  }
  const std::scoped_lock lock(mutex_);
  record_.append(std::move(line));
  open.started = std::chrono::steady_clock::now();
  running_[open.id] = &open;
}

void Recorder::forget(OpenCase& open) {
  const std::scoped_lock lock(mutex_);
  if (running_.erase(open.id) > 0 && open.worst) count(open.test, *open.worst);
}

void Recorder::add(OpenCase& open, Outcome outcome, bool is_last) {
  CaseResult result = judged(open, std::move(outcome));
  const std::string line = record_.exists() ? outcome_line(open, result, {is_last}) : "";
  const std::scoped_lock lock(mutex_);
  keep(open, std::move(result), line, is_last);
}

void Recorder::keep(OpenCase& open, CaseResult result, const std::string& line, bool is_last) {
  introduce(result);
  record_.append(line);
  if (result.verdict != Verdict::skip) open.test.judge->count(result);
  combine(open.worst, std::move(result));
  ++open.iterations.first;
  open.started = std::chrono::steady_clock::now();
  if (is_last) forget(open);
}

void Recorder::keep_for_whole_test(OpenTest& test, const CaseResult& result,
                                   std::string_view cause) {
  introduce(result);
  record_.append(whole_test_line(result, cause));
  count(test, result);
}

void Recorder::count(OpenTest& test, const CaseResult& result) {
  test.tally.add(result);
  tally_.add(result);
  console_.offer(result);
}

// Results describe the entries and bugs that they name, so that a report needs nothing else.
void Recorder::introduce(const CaseResult& result) {
  if (result.issue != nullptr && introduced_issues_.insert(result.issue).second) {
    record_.append(known_issue_line(*result.issue));
    introduce(result.issue->bug);
  }
  introduce(result.bug);
}

void Recorder::introduce(const Bug* bug) {
  if (bug != nullptr && introduced_bugs_.insert(bug).second) record_.append(witness_line(*bug));
}

int Recorder::red_tests() {
  const std::scoped_lock lock(mutex_);
  return red_tests_;
}

Outcome Recorder::outcome_of(const std::string& test) const {
  if (ended_tests_.contains(test)) return ended_tests_.at(test);
  if (!setup_.selected_tests.contains(test))
    return skipped(Reason::other, "it is in another shard");
  return errored("the run ended before this test did");
}

// Nobody can say which of several kernels faulted, so they are only named. No waiver applies.
void Recorder::record_death(const Death& death) {
  console_.show_all_from_now_on();
  if (running_.size() > 1) {
    console_.print("while several cases ran at once: " + death.outcome.message + '\n');
    for (const auto& [id, open] : running_) {
      CaseResult result = judged(*open, death.outcome);
      if (result.verdict == Verdict::known) result.verdict = Verdict::fail;
      result.issue = nullptr;
      record_.append(outcome_line(*open, result, {false, death.cause, true}));
    }
    return;
  }
  OpenTest* test = listed_last_.get();
  if (!running_.empty()) {
    OpenCase& open = *running_.begin()->second;
    test = &open.test;
    CaseResult result = judged(open, death.outcome);
    // Each further seed would cost a process. That is worth it only while the case is green.
    const bool goes_on = result.verdict == Verdict::known && has_driver() &&
                         open.iterations.first + 1 < open.iterations.end;
    const std::string line = outcome_line(open, result, {!goes_on, death.cause});
    keep(open, std::move(result), line, true);
  } else if (test != nullptr) {
    open_judge(*test);
    CaseResult result = result_for(*test, nullptr, setup_.options.seed);
    judge(*test, result, death.outcome);
    keep_for_whole_test(*test, result, death.cause);
  } else {
    throw BadInput("before the first test, " + death.outcome.message);
  }
  const Outcome overall = test->tally.overall();
  if (overall.status == Outcome::Status::fail) ended_tests_[test->test.name()] = overall;
}

Gate Recorder::end_with(const Death& death) {
  mutex_.lock();
  try {
    record_death(death);
  } catch (const BadInput& error) {
    return refuse(error.what());
  }
  Gate gate = gate_of(tally_, selection_, setup_.options, 1);
  if (tally_.red() == 0 && tally_.count(Verdict::error) == 0) {
    return close({"red, a known issue cut the run short", exit_skipped}, true);
  }
  gate.text += ", the run was cut short";
  return close(gate, true);
}

Gate Recorder::end() {
  const std::scoped_lock lock(mutex_);
  const Options& options = setup_.options;
  if (options.only_case && tally_.cases() == 0 && !selection_.share.empty()) {
    return refuse(concat("no selected test has a case named '", *options.only_case, "' at level ",
                         name_of(options.level), " (--describe lists a test's cases)"));
  }
  for (const auto& [file, scenario] : Scenario::by_file()) {
    if (scenario->epilogue != nullptr) console_.print(scenario->epilogue());
  }
  const bool needs_whole_tests = !options.only_case && !has_driver();
  const std::size_t unended = needs_whole_tests ? selection_.share.size() - whole_tests_ : 0;
  return close(gate_of(tally_, selection_, options, unended), false);
}

// Under scripts/run-tests the gate is the whole run's, which has other processes too.
Gate Recorder::close(const Gate& gate, bool cut_short) {
  const int code = !has_driver() ? gate.exit_code : cut_short ? exit_skipped : gate_table().green;
  try {
    record_.append(end_line(code, cut_short));
  } catch (const BadInput& error) {
    return refuse(error.what());
  }
  if (has_driver()) return {{}, code};
  console_.summarize(tally_, seconds_since(started_));
  console_.show_gate(gate.text);
  return gate;
}

Gate Recorder::refuse(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  const Gate gate{"error, the run could not go on", gate_table().error};
  console_.show_error(message);
  console_.show_gate(gate.text);
  try {
    record_.append(end_line(gate.exit_code, true));
  } catch (const BadInput& error) {
    if (error.what() != message) console_.show_error(error.what());
  }
  return gate;
}

}  // namespace cts
