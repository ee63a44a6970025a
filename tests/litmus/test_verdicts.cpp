// From the threads' reports to a verdict and a histogram.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "topics/litmus/tally.hpp"

namespace cts::litmus {
namespace {

struct Ending {
  unsigned location;
  unsigned payload;
  Report::Status writer = Report::met;
};

Tally message_passing(std::initializer_list<Ending> endings) {
  Observation seen;
  for (const Ending& each : endings) {
    seen.reports.push_back(Report::pack(each.writer, Report::unread, Report::unread));
  }
  for (const Ending& each : endings) {
    seen.reports.push_back(Report::pack(Report::met, each.location, each.payload));
  }
  Arguments parameters{};
  parameters.instances = endings.size();
  Tally tally({LitmusId::message_passing});
  tally.add(seen, parameters);
  return tally;
}

TEST_CASE("A pass is confirmed only by the control's weak outcome") {
  const Tally clean = message_passing({{0, 0}, {1, 1}, {1, 1}});
  const Outcome confirmed = judge(clean, message_passing({{1, 0}, {1, 1}}));
  CHECK(confirmed.status == Outcome::Status::pass);
  CHECK(confirmed.message.empty());
  REQUIRE(confirmed.histogram.size() == 3);
  const HistogramRow& weak = confirmed.histogram[1];
  CHECK((weak.outcome == "flag=1 payload=0" && weak.forbidden));
  CHECK((weak.count == 0 && weak.control == 1));
  CHECK(confirmed.histogram[2].count == 2);

  CHECK(judge(clean, clean).status == Outcome::Status::pass);
  CHECK(judge(clean, clean).message.starts_with("unconfirmed"));
  CHECK(judge(clean, message_passing({{Report::garbage, 1}})).message.starts_with("unconfirmed"));
}

TEST_CASE("A forbidden outcome or a value from nowhere fails, met or not") {
  const Tally clean = message_passing({{1, 1}});
  for (const Ending ending :
       {Ending{1, 0}, Ending{1, 0, Report::alone}, Ending{Report::garbage, 1}}) {
    const Outcome outcome = judge(message_passing({{1, 1}, ending}), clean);
    CHECK(outcome.status == Outcome::Status::fail);
    CHECK(outcome.kind == FailureKind::forbidden_outcome);
    const auto has_garbage = [](const HistogramRow& row) {
      return row.outcome.find("garbage") != row.outcome.npos;
    };
    CHECK(outcome.explanation ==
          (std::ranges::any_of(outcome.histogram, has_garbage) ? "" : "weak-outcome"));
  }
}

TEST_CASE("A write that failed spuriously voids its instance") {
  const Tally tally = message_passing({{1, 1}, {1, 0, Report::void_write}});
  CHECK(judge(tally, tally).status == Outcome::Status::pass);
}

TEST_CASE("Parties that never met, or never saw the flag, make a skip") {
  for (const Ending ending : {Ending{1, 1, Report::alone}, Ending{0, 0}}) {
    const Tally tally = message_passing({ending, ending});
    CHECK(judge(tally, tally).status == Outcome::Status::skip);
  }
}

TEST_CASE("A thread that did not run fails") {
  const Tally clean = message_passing({{1, 1}});
  const Tally partial = message_passing({{1, 1}, {0, 0, Report::never_ran}});
  CHECK(judge(partial, clean).kind == FailureKind::nothing_ran);
  CHECK(judge(clean, partial).kind == FailureKind::nothing_ran);
}

}  // namespace
}  // namespace cts::litmus
