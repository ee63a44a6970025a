#include "runner/tests/catch_reports.hpp"

#include <algorithm>
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#include <catch2/reporters/catch_reporter_streaming_base.hpp>
#include <iostream>

#include "runner/tests/test.hpp"

namespace cts {
namespace {

// Catch2 counts tests and assertions; the run's console counts cases, and says it all.
class SilentReporter : public Catch::StreamingReporterBase {
 public:
  using StreamingReporterBase::StreamingReporterBase;

  static std::string getDescription() { return "Only the suite's own summary (the default)"; }
};

CATCH_REGISTER_REPORTER("summary", SilentReporter)

bool is_silent(const Catch::ReporterSpec& reporter) { return reporter.name() == "summary"; }

}  // namespace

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
    return !is_silent(reporter) &&
           (file.empty() || file == "-" || file == "%stdout" || file == "/dev/stdout");
  };
  return std::ranges::any_of(config.reporterSpecifications, takes_stdout) ? stderr : stdout;
}

void write_catch_reports(Catch::Session& session,
                         const std::function<Outcome(const std::string& test)>& outcome_of) {
  if (std::ranges::all_of(session.config().getReporterSpecs(), is_silent)) return;
  bool reported = false;
  receive_listers([&](const CaseLister& /*lister*/) {
    reported = true;
    const Outcome outcome = outcome_of(Catch::getResultCapture().getCurrentTestName());
    if (outcome.status == Outcome::Status::skip) SKIP(outcome.message);
    if (outcome.status != Outcome::Status::pass) FAIL(outcome.message);
    SUCCEED();
  });
  const int status = session.run();
  std::cout.flush();
  if (status != 0 && !reported) throw BadInput("Catch2 could not write its reports");
}

}  // namespace cts
