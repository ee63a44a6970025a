#include "catch_bridge.hpp"

#include <algorithm>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/catch_translate_exception.hpp>
#include <catch2/internal/catch_context.hpp>
#include <catch2/internal/catch_run_context.hpp>
#include <catch2/internal/catch_test_case_registry_impl.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#include <catch2/reporters/catch_reporter_streaming_base.hpp>
#include <iostream>
#include <map>

#include "bisect.hpp"
#include "cts/runner/errors.hpp"
#include "cts/text.hpp"
#include "describe.hpp"
#include "run.hpp"
#include "selection.hpp"
#include "serve.hpp"
#include "shard.hpp"
#include "tags.hpp"
#include "watchdog.hpp"

namespace cts {
namespace {

Run* run = nullptr;
bool catch_started = false;
bool in_test = false;
// A rehearsal calls a test's body only to learn its cases.
bool rehearsing = false;
void (*fill_orders)() = nullptr;  // once one has placed an order
// Or it gathers the cases to run ahead.
struct Gathering {
  Runs phase;
  std::list<Ahead::Job> jobs = {};
  bool has_later_case = false;
  bool reached_end = false;
};
Gathering* gathering = nullptr;
bool test_is_settled = false;  // finish_test() was reached, or Catch2 has left the test early
bool telling_catch = false;    // the assertion in flight is the run's own, so is already counted

// For a process that is about to exit: has Catch2 fail the test and complete its reports.
void close_reports(const std::string& message) {
  if (!in_test) return;
  telling_catch = true;
  Catch::getResultCapture().handleFatalErrorCondition(message);
  std::cout.flush();
}

int last_words(const Outcome& failure) {
  try {
    const int code = for_git_bisect(run->end_with_death(failure));
    close_reports(run->describe_last_result());
    return code;
  } catch (const BadInput& error) {
    return for_git_bisect(run->end_with_error(error.what()));
  }
}

// Catch2 would go on to the next test, and it has no way to be told otherwise.
[[noreturn]] void stop_at_once(const std::exception& error) {
  const int code = run->end_with_error(error.what());
  close_reports(error.what());
  std::_Exit(for_git_bisect(code));
}

CATCH_TRANSLATE_EXCEPTION(NoDevice const& error) { stop_at_once(error); }
CATCH_TRANSLATE_EXCEPTION(BadInput const& error) { stop_at_once(error); }
CATCH_TRANSLATE_EXCEPTION(MachineError const& error) { stop_at_once(error); }
CATCH_TRANSLATE_EXCEPTION(std::bad_alloc const& /*error*/) {
  stop_at_once(BadInput("the host is out of memory"));
}

std::vector<std::string> required_tags_of(const Catch::TestCaseInfo& test) {
  std::vector<std::string> required = options().required_tags;
  std::erase_if(required, [&](const std::string& tag) { return !has_tag(test, tag); });
  return required;
}

std::string describe_assertion(const Catch::AssertionResult& result) {
  return concat(
      result.getSourceInfo(), ": ",
      result.hasMessage() ? std::string(result.getMessage()) : result.getExpressionInMacro());
}

class Listener : public Catch::EventListenerBase {
 public:
  using EventListenerBase::EventListenerBase;

  static std::string getDescription() { return "Gives every case its verdict"; }

  void testRunStarting(const Catch::TestRunInfo& /*info*/) override { catch_started = true; }

  void testCaseStarting(const Catch::TestCaseInfo& test) override {
    run->start_test(test.name, required_tags_of(test));
    in_test = true;
    test_is_settled = false;
  }

  // Whatever fails or skips behind run_case()'s back still gets a verdict.
  void assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (telling_catch || interrupted_) return;
    if (result.getResultType() == Catch::ResultWas::ExplicitSkip) {
      run->interrupt(skipped(Reason::other, std::string(result.getMessage())));
      run->settle_test();
      test_is_settled = true;
    } else if (!result.isOk()) {
      run->interrupt(failed(FailureKind::crash, describe_assertion(result)));
      test_is_settled = true;
    }
  }

  // Catch2 got the signal first. A fatal one reaches the watchdog next. Ctrl-C and the like are
  // no verdict, and leave the record without an end.
  void fatalErrorEncountered(Catch::StringRef /*signal*/) override { interrupted_ = true; }

  void testCaseEnded(const Catch::TestCaseStats& /*stats*/) override {
    if (!test_is_settled && !telling_catch && !interrupted_) {
      run->interrupt(failed(FailureKind::nothing_ran, "the test did not reach finish_test()"));
    }
    in_test = false;
    telling_catch = false;
  }

 private:
  bool interrupted_ = false;
};

// Catch2 counts tests and assertions; the run's console counts cases, and says it all.
class SilentReporter : public Catch::StreamingReporterBase {
 public:
  using StreamingReporterBase::StreamingReporterBase;

  static std::string getDescription() { return "Only the suite's own summary (the default)"; }
};

CATCH_REGISTER_REPORTER("summary", SilentReporter)

// Returns the stream that is free for the console.
std::FILE* choose_reporters(Catch::ConfigData& config) {
  const bool wants_catch_console = config.showSuccessfulTests || config.minDuration >= 0 ||
                                   config.showDurations == Catch::ShowDurations::Always ||
                                   !config.defaultOutputFilename.empty();
  if (config.reporterSpecifications.empty()) {
    config.reporterSpecifications.push_back(
        {wants_catch_console ? "console" : "summary", {}, {}, {}});
  }
  const auto takes_stdout = [&](const Catch::ReporterSpec& reporter) {
    const std::string file = reporter.outputFile().valueOr(config.defaultOutputFilename);
    return reporter.name() != "summary" &&
           (file.empty() || file == "-" || file == "%stdout" || file == "/dev/stdout");
  };
  return std::ranges::any_of(config.reporterSpecifications, takes_stdout) ? stderr : stdout;
}

void rehearse(const Catch::TestCaseHandle& test) {
  rehearsing = true;
  if (is_in_shard(test.getTestCaseInfo().name, options())) test.invoke();
  rehearsing = false;
}

// Has the kernels that the selected tests need compiled, all at once.
void compile_kernels(const Catch::Config& config) {
  for (const auto& test : Catch::getAllTestCasesSorted(config)) {
    if (selected_tests().contains(test.getTestCaseInfo().name)) rehearse(test);
  }
  if (fill_orders != nullptr) fill_orders();
}

Ahead::Test gather(const Catch::TestCaseHandle& test, Runs phase) {
  Gathering gathered{phase};
  gathering = &gathered;
  rehearse(test);
  gathering = nullptr;
  if (gathered.has_later_case || !gathered.reached_end) gathered.jobs.clear();
  const Catch::TestCaseInfo& about = test.getTestCaseInfo();
  return {about.name, required_tags_of(about), std::move(gathered.jobs)};
}

void run_ahead(const std::vector<const Catch::TestCaseHandle*>& tests, Runs phase) {
  std::vector<Ahead::Test> group;
  group.reserve(tests.size());
  for (const Catch::TestCaseHandle* test : tests) group.push_back(gather(*test, phase));
  if (const auto error = run->run_ahead(std::move(group))) std::_Exit(last_words(*error));
}

// A session would match its filters against every test again for each request.
void serve(Catch::Session& session) {
  const Catch::Config& config = session.config();
  Catch::getCurrentMutableContext().setConfig(&config);
  std::map<std::string_view, const Catch::TestCaseHandle*> tests;
  for (const auto& test : Catch::getAllTestCasesSorted(config)) {
    tests[test.getTestCaseInfo().name] = &test;
  }
  Catch::RunContext context(&config, Catch::Detail::make_unique<Listener>(&config));
  while (const std::optional<Request> request = next_request(*run)) {
    select_tests(request->tests);
    std::vector<const Catch::TestCaseHandle*> asked;
    for (const std::string& name : request->tests) {
      if (!tests.contains(name)) throw BadInput(concat("there is no test '", name, "'"));
      asked.push_back(tests[name]);
    }
    switch (request->kind) {
      case Request::Kind::rehearse: compile_kernels(config); break;
      case Request::Kind::run_ahead: run_ahead(asked, Runs(request->turn.round)); break;
      case Request::Kind::run:
        run->start_turn(request->turn);
        for (const Catch::TestCaseHandle* test : asked) context.runTest(*test);
    }
  }
  if (Run::has_cases_running()) throw BadInput("the input ended while cases were running");
}

void take_case(const Parameters& parameters, const std::optional<Toolchain>& own,
               const CaseBody& body) {
  if (options().describes) return note_case(parameters);
  if (gathering != nullptr) gathering->has_later_case = true;
  if (!rehearsing) run->run_case(parameters, own, body);
}

}  // namespace

int run_tests(Catch::Session& session, const Device* (*open_device)()) {
  // Only now, since programs with no run link this file too.
  const Catch::ListenerRegistrar<Listener> listener("Listener");
  std::FILE* const console = choose_reporters(session.configData());
  const Selection selection = check_selection(session);
  Run this_run(console, selection);
  run = &this_run;
  try {
    {
      const Watchdog watchdog(last_words);
      const Device* const device = [&] {
        const Deadline deadline(std::max(options().deadline_seconds, Options().deadline_seconds));
        return open_device();
      }();
      run->begin(device);
      if (options().serves) {
        serve(session);
      } else {
        if (options().replaces_kernels()) compile_kernels(session.config());
        session.run();
      }
    }
    return catch_started ? run->end() : run->end_with_error("Catch2 could not start the tests");
  } catch (const std::exception& error) {
    if (Run::has_cases_running()) stop_at_once(error);
    return run->end_with_error(error.what());
  }
}

void run_case(const Parameters& parameters, const CaseBody& body) {
  if (!options().replaces_kernels()) return take_case(parameters, {}, body);
  take_case(parameters, {}, [](std::uint64_t /*seed*/) {
    return skipped(Reason::built_in_kernel,
                   "its kernel is part of the executable, and only the build can compile it");
  });
}

void run_case(const Parameters& parameters, const Toolchain& used, const CaseBody& body) {
  take_case(parameters, used, body);
}

void run_case(const Parameters& parameters, const KernelOrder& order, Runs runs,
              const CaseBody& body) {
  if (gathering != nullptr && runs <= gathering->phase) {
    gathering->jobs.emplace_back(parameters, body);
    return;
  }
  const std::string& name = parameters.name();
  if (rehearsing && gathering == nullptr && options().only_case.value_or(name) == name) {
    order.place();
    fill_orders = order.fill;
  }
  take_case(parameters, {}, body);
}

Iterations take_iterations() { return options().describes ? Iterations{} : run->take_iterations(); }

void print_to_console(const std::string& text) { run->print(text); }

void finish_test() {
  if (gathering != nullptr) gathering->reached_end = true;
  if (options().describes || rehearsing) return;
  const Outcome overall = run->finish_test();
  test_is_settled = true;
  telling_catch = true;
  if (overall.status == Outcome::Status::fail) FAIL(overall.message);
  if (overall.status == Outcome::Status::skip) SKIP(overall.message);
  SUCCEED();
  telling_catch = false;
}

}  // namespace cts
