// Reading LISA tests and the generated families, and judging what they gave.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "cts/words.hpp"
#include "topics/litmus/lisa/judge.hpp"
#include "topics/litmus/lisa/source.hpp"
#include "topics/litmus/plan.hpp"

namespace cts::litmus::lisa {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view message_passing = R"(LISA message-passing
{ x = 0; y = 0; }
 P0                   | P1                    ;
 w[relaxed,agent] x 1 | r[acquire,agent] r0 y ;
 w[release,agent] y 1 | r[relaxed,agent] r1 x ;
scopes: (system (agent (workgroup (wavefront P0)) (workgroup (wavefront P1))))
~exists (1:r0=1 /\ 1:r1=0)
)";

Program with(std::string_view old_text, const std::string& new_text) {
  return parse(filled(message_passing, {{old_text, new_text}}), "mp.litmus");
}

Histogram histogram_of(std::map<State, std::uint64_t> counts) {
  Histogram seen{.counts = std::move(counts), .has_met = true, .has_met_without_branch = true};
  for (const auto& [state, count] : seen.counts) seen.instances += count;
  return seen;
}

const std::vector<Generated>& all_generated() {
  static const std::vector<Generated> all = read_families(SOURCE_DIR "/memory_model/tests");
  return all;
}

TEST_CASE("A mistake is refused with its line, and an instruction with its name") {
  const std::string_view cases[][3] = {
      {"LISA", "C", ":1: expected 'LISA', but found 'C'"},
      {"y 1 |", "y 1", ":5: expected '|', but found 'r'"},
      {"r1 x ;", "r1 x", ":6: expected ';', but found 'scopes'"},
      {"1:r1=0)", "1:r1=0", ":7: expected ')', but found the end of the file"},
      {"1:r1=0", "2:r1=0", ":7: expected one of the threads P0 to P1, but found '2'"},
      {"x 1", "x 4294967296", ":4: expected a number that fits an int"},
      {"{ x", "(* x", ":2: the closing *) is missing"},
      {"r0 y", "r0 r1", ":4: expected the name of a location, but found 'r1'"},
      {"w[release,agent] y 1", "call[lock]", ":5: cannot compile 'call'"},
      {"w[release", "w[acquire", ":5: cannot compile 'w[acquire,agent] y 1': w takes"},
      {"r[acquire,agent]", "r[]", ":4: cannot compile 'r[] r0 y'"},
      {"r[acquire,agent]", "r[acquire,device]", ":4: cannot compile 'r[acquire,device] r0 y'"},
      {"w[release,agent] y 1", "rmw[release,agent] r0 (eq r0 1) y", ":5: cannot compile 'rmw["},
      {"r[relaxed,agent] r1 x ;", "; Up: | ; b[] Up | ;", ":5: cannot compile 'b[] Up'"},
      {"(wavefront P1)", "", ":6: `scopes:` must name every thread"},
      {"(wavefront P1)", "(wavefront P0)", ":6: `scopes:` names a thread twice"},
      {"(wavefront P1)", "(agent P1)", ":6: expected system, agent, workgroup or wavefront"},
      {"~exists", "regions: x:shared\n~exists", ":7: with shared memory, all threads must"},
      {"y = 0;", "a; b; c; d; e;", ":4: a test can have at most 6 locations"},
      {"P1      ", "P1|P2|P3|P4", ":3: a test can have at most 4 threads"},
      {"~exists (1:r0=1 /\\ 1:r1=0)", "", ":6: the test needs a condition"}};
  for (const auto& [old_text, new_text, error] : cases) {
    CHECK_THROWS_WITH(with(old_text, std::string(new_text)),
                      ContainsSubstring("mp.litmus" + std::string(error)));
  }
}

TEST_CASE(
    "A test reads alike with a byte order mark, Windows line ends, comments and diy7's lines") {
  const auto code_of = [](const std::string& text) {
    return statements_of(parse(text, ""), false);
  };
  const std::string clean = code_of(std::string(message_passing));
  CHECK(code_of("\xef\xbb\xbf" + filled(message_passing, {{"\n", "\r\n"}})) == clean);
  CHECK(code_of(filled(message_passing, {{"\n", "\r"}})) == clean);
  CHECK(code_of(filled(message_passing, {{"{", "\"PodWW Rfe\"\nCycle=Rfe PodRR\nRelax=\n{"},
                                         {" P0 ", "(* caf\xe9 *)\tP0"}})) == clean);
}

TEST_CASE("Threads sit where the scope tree puts them, and apart where it is silent") {
  const auto seats = [](const std::string& tree) {
    return with(between(message_passing, "scopes:", "\n"), tree).arrangement().seats;
  };
  CHECK(seats("(wavefront P0 P1)") == std::vector<Seat>{{0, 0}, {0, 0}});
  CHECK(seats("(system (workgroup 0 1))") == std::vector<Seat>{{0, 0}, {0, 1}});
  CHECK(seats("(system P0 P1)") == std::vector<Seat>{{0, 0}, {1, 0}});
  CHECK(seats("(system (agent P0) (agent P1))") == std::vector<Seat>{{0, 0}, {1, 0, true}});
}

TEST_CASE("A user's test is judged by its condition and by the model, and printed as by litmus7") {
  const Program program = parse(message_passing, "");
  const Histogram right = histogram_of({{{0, 1}, 7}, {{1, 1}, 1234567}});
  const Histogram wrong = histogram_of({{{1, 0}, 2}, {{1, 1}, 3}});
  CHECK(judge_own(program, right, std::nullopt).reason == Reason::without_model);
  CHECK(judge_own(program, wrong, std::nullopt).kind == FailureKind::forbidden_outcome);
  CHECK(judge_own(with("~exists", "exists"), wrong, std::nullopt).status == Outcome::Status::pass);
  CHECK(judge_own(with("~exists", "forall"), wrong, std::nullopt).status == Outcome::Status::fail);
  CHECK(judge_own(program, right, {{{{0, 1}, {1, 1}}}}).reason == Reason::none);
  CHECK(judge_own(program, right, {{{{1, 1}}}}).kind == FailureKind::forbidden_outcome);
  CHECK(judge_own(program, right, {{{{1, 1}}, "data-race"}}).reason == Reason::without_model);
  CHECK(judge_own(program, {}, std::nullopt).reason == Reason::never_met);
  CHECK(as_litmus7_prints(program, wrong, 0.25) == R"(Test message-passing Forbidden
Histogram (2 states)
2     *>1:r0=1; 1:r1=0;
3     :>1:r0=1; 1:r1=1;
No

Witnesses
Positive: 3, Negative: 2
Condition ~exists (1:r0=1 /\ 1:r1=0) is NOT validated
Observation message-passing Sometimes 2 3
Time message-passing 0.25
)");
}

TEST_CASE("A generated test is judged by its whole final state, and so is its control") {
  const Generated& generated = *std::ranges::find_if(all_generated(), [](const Generated& each) {
    return each.parameters.name().starts_with("MP-") &&
           contains(each.parameters.name(), "through=loads-and-stores payload=atomic");
  });
  const Program program = parse(generated.text(), "");
  const auto judged = [&](const State& in_test, const State& in_control) {
    return judge_generated(generated, program, histogram_of({{in_test, 1}}),
                           histogram_of({{in_control, 1}}));
  };
  const State allowed{1, 1, 1, 1};
  const State weak{1, 0, 1, 1};
  const State lost_store{1, 1, 0, 1};
  CHECK(program.condition.forbids(weak));
  CHECK(judged(allowed, weak).reason == Reason::none);
  CHECK(judged(allowed, allowed).reason == Reason::unconfirmed);
  CHECK(judged(weak, weak).explanation == "weak-outcome");
  CHECK(judged(lost_store, weak).kind == FailureKind::forbidden_outcome);
  CHECK(judged(lost_store, weak).explanation.empty());
  CHECK_THAT(judged(allowed, lost_store).message, ContainsSubstring("even in the control"));
  Histogram unseen_flag = histogram_of({{{0, 0, 1, 1}, 1}});
  unseen_flag.has_met_without_branch = false;
  CHECK(judge_generated(generated, program, unseen_flag, unseen_flag).reason == Reason::never_met);
}

TEST_CASE("Every generated test can be compiled, has a weaker control, and has a name of its own") {
  std::set<std::string> names;
  std::size_t at_standard = 0;
  std::size_t flawed = 0;
  for (const Generated& each : all_generated()) {
    const Program test = parse(each.text(), each.test.name);
    const Program control = parse(each.control.text(), each.test.name);
    if (statements_of(test, false) == statements_of(control, false) ||
        test.arrangement().seats != each.test.seats || each.outcomes->weak.empty() ||
        std::ranges::any_of(each.outcomes->allowed,
                            [&](const State& state) { return test.condition.forbids(state); })) {
      UNSCOPED_INFO(each.test.name);
      ++flawed;
    }
    names.insert(each.test.name);
    at_standard += each.level <= Level::standard ? 1 : 0;
  }
  CHECK(flawed == 0);
  CHECK(names.size() == all_generated().size());
  CHECK(names.size() >= 2000);
  CHECK((at_standard > 200 && at_standard < 500));
}

TEST_CASE("An unconfirmed test gets other settings until its control fails, within its budget") {
  const Arrangement arrangement = parse(message_passing, "").arrangement();
  Device device;
  device.wave_size = 64;
  device.compute_units = 100;
  Random random(1);
  const Plan plan = make_plan(arrangement, device, Level::standard, random);
  const auto launches_until = [&](const std::function<bool(const Pacing&)>& fails) {
    unsigned launches = 0;
    bool has_failed = false;
    launch_until_confirmed(arrangement, plan, device, random, [&](const Arguments& given) {
      ++launches;
      has_failed |= fails(given.pacing);
      return has_failed ? Progress::settled : Progress::unconfirmed;
    });
    return launches;
  };
  CHECK(launches_until([](const Pacing& /*any*/) { return true; }) == plan.launches);
  CHECK(launches_until([](const Pacing& /*any*/) { return false; }) == 3 * plan.launches);
  const unsigned launches =
      launches_until([](const Pacing& pacing) { return pacing.stress_steps > 64; });
  CHECK((launches > plan.launches && launches < 3 * plan.launches));
}

}  // namespace
}  // namespace cts::litmus::lisa
