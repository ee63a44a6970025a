// Flows, and the programs that are composed of them.
#include <catch2/catch_test_macros.hpp>
#include <numeric>
#include <set>

#include "cts/text.hpp"
#include "cts/words.hpp"
#include "topics/programs/composed/composed.hpp"
#include "topics/programs/failures/shrink.hpp"

namespace cts::programs::composed {
namespace {

const Dialect newest{{.clang = {23, 1}, .hip = {7, 2}, .generation = Generation::gfx942}};

// Each line is a construct with its selector, or a step with choices. A space in front of it goes
// one level deeper, and a digit there names an arm.
Program program_of(const std::vector<Text>& lines, Text layout = "2-teams") {
  Program program;
  program.kind = Kind::composed;
  program.flow = {};
  program.composed.layout.set(layout);
  std::size_t leaves = 0;
  for (const Text line : lines) {
    const std::size_t depth = line.find_first_not_of(" 0123");
    const Words words = split(line.substr(depth), " ");
    Statement statement;
    if (std::ranges::count(constructs, words[0], &ConstructRow::name) != 0) {
      statement.construct.set(words[0]);
      statement.selector.set(words.size() > 1 ? words[1] : "uniform");
    } else {
      Action& action = program.composed.actions[statement.leaf = leaves++];
      action.step.set(words[0]);
      Axes axes;
      add_axes_of(action, axes);
      for (const Text choice : std::span(words).subspan(1)) {
        const Words sides = split(choice, "=");
        const Axis& axis = *std::ranges::find(axes.all, sides[0], &Axis::key);
        *axis.row = axis.find(sides[1]);
      }
    }
    statement.depth = depth;
    statement.arm = depth != 0 && line[depth - 1] != ' ' ? line[depth - 1] - '0' : 0;
    program.flow.append(statement);
  }
  return program;
}

std::string visits_of(const std::vector<Text>& lines, unsigned count) {
  const Flow flow = program_of(lines).flow;
  std::string text;
  for (const Visit& visit : flow.visits({0, 0, 0, count})) {
    text += concat(char('a' + flow.statements()[visit.statement].leaf), int{visit.trip});
  }
  return text;
}

const std::vector<Program>& first_programs() {
  static const std::vector<Program> programs = [] {
    std::vector<Program> all;
    all.reserve(300);
    for (unsigned i = 0; i < 300; ++i) all.push_back(draw(Kind::composed, i, newest));
    return all;
  }();
  return programs;
}

TEST_CASE("The host walks a flow as C++ does") {
  const std::vector<Text> cases{"switch count", "0load", "1load", "2load", "3load"};
  CHECK(visits_of(cases, 0) == "a0b0");
  CHECK(visits_of(cases, 2) == "d0");
  CHECK(visits_of(cases, 3) == "c0");
  CHECK(visits_of({"loop count", " continue odd-trip", " load"}, 3) == "a0a2");
  CHECK(visits_of({"loop count", " load", " break trip", " load"}, 3) == "a0b0a1");
  CHECK(visits_of({"loop count", " switch uniform-1", " 1break", " 1load", " load"}, 1) == "b0b1");
  CHECK(visits_of({"call-twice", " loop", "  load", "  early-exit", "load"}, 0) == "a0a0b0");
  CHECK(visits_of({"after-loop count", " load", "skippable-loop count", " load"}, 0) == "a0");
}

TEST_CASE("Only synchronization on the way between two accesses keeps them from racing") {
  const auto culprit = [](const std::vector<Text>& lines, Text layout = "2-teams") {
    return races_in(program_of(lines, layout)).culprit;
  };
  const Text theirs = "load owner=next-team";
  CHECK(culprit({"store", theirs}));
  CHECK(!culprit({"store", "barrier", theirs}));
  CHECK(!culprit({"store field=high-word", theirs}));
  CHECK(culprit({"store field=second-byte", theirs}));
  CHECK(culprit({"store", "load column=partner"}));
  CHECK(culprit({"store", "barrier fence-mask=local", theirs}));
  CHECK(culprit({"store", "barrier", "load owner=next-block"}, "2-blocks"));
  CHECK(!culprit({"store", "signal", "await", "load owner=next-block"}, "2-blocks"));
  CHECK(culprit({"signal", "store", "await", "load owner=next-block"}, "2-blocks"));
  // The next trip overwrites what this one reads, unless there are two buffers.
  CHECK(culprit({"loop", " store", " barrier", " load owner=next-team"}));
  CHECK(!culprit(
      {"loop", " store buffer=current", " barrier", " load owner=next-team buffer=current"}));
}

TEST_CASE("A barrier that some threads miss, or a wait that never ends, is no valid program") {
  CHECK(races_in(program_of({"branch team", " barrier"})).culprit == 1);
  CHECK(races_in(program_of({"both-arms odd-count", "0barrier", "1barrier"})).culprit);
  CHECK(races_in(program_of({"await", "signal"})).culprit == 0);
  CHECK(races_in(program_of({"signal", "branch leader", " await"})).culprit == 2);
  CHECK(!races_in(program_of({"both-arms team", "0signal", "1await"})).culprit);
}

TEST_CASE("Every program communicates, and races only without its synchronization") {
  std::array<unsigned, lanes_per_party> all_lanes{};
  std::iota(all_lanes.begin(), all_lanes.end(), 0);
  for (Program program : std::span(first_programs()).first(100)) {
    INFO(traits_of(program));
    CHECK(fitted(program, newest) == program);
    const Races races = races_in(program, all_lanes);
    CHECK((!races.culprit && races.communicating != 0));
    for (std::size_t i = program.flow.statements().size(); i-- > 0;) {
      const Statement& statement = program.flow.statements()[i];
      if (!statement.is_leaf() ||
          program.composed.actions[statement.leaf].step->role == Role::access)
        continue;
      program.flow.erase(i);
    }
    CHECK(races_in(program).culprit);
  }
}

// What the threads of a program do that a compiler has got wrong before.
void add_shapes(const Program& program, std::set<std::string>& shapes) {
  const auto statements = program.flow.statements();
  const auto action = [&](const Visit& visit) -> const Action& {
    return program.composed.actions[statements[visit.statement].leaf];
  };
  const auto is_within = [&](const Visit& visit, Form form) {
    for (std::size_t i = 0; i < visit.statement; ++i) {
      if (statements[i].construct->form == form && program.flow.end_of(i) > visit.statement)
        return true;
    }
    return false;
  };
  const std::uint64_t communicating = races_in(program).communicating;
  const std::vector<Visit> visits = program.flow.visits(viewpoint_of(program.composed, 0, 0));
  const auto barriers = std::ranges::count_if(visits, [&](const Visit& visit) {
    return action(visit).step->role == Role::barrier && visit.trip == 1;
  });
  for (std::size_t i = 1; i < visits.size(); ++i) {
    const Action& first = action(visits[i - 1]);
    const Action& next = action(visits[i]);
    if (next.step->role == Role::signal && is_within(visits[i], Form::weaker_twins))
      shapes.insert("twins");
    if (first.step->role != Role::access) continue;
    if (next.step->role == Role::access) {
      const bool overlaps = std::tie(first.memory, first.owner, first.buffer, first.column) ==
                                std::tie(next.memory, next.owner, next.buffer, next.column) &&
                            first.field->bytes == 8 && next.field->bytes < 8;
      if (overlaps && first.step->name == "store" && next.step->is_atomic())
        shapes.insert("overlap");
    }
    const bool releases = next.step->role == Role::barrier || next.step->role == Role::signal;
    if (!releases || (communicating >> visits[i - 1].statement & 1) == 0) continue;
    const Passage passage = program.flow.passage(visits[i - 1], visits[i]);
    if (passage == Passage::next_trip) shapes.insert(concat("trip before a ", next.step->name));
    if (passage == Passage::out_of_body && is_within(visits[i - 1], Form::choice))
      shapes.insert("arm");
    if (is_within(visits[i], Form::call) && !is_within(visits[i - 1], Form::call))
      shapes.insert("caller");
    if (barriers == 1 && first.memory->name == "shared" && contains(first.buffer->code, "trip") &&
        visits[i - 1].trip == 1) {
      shapes.insert("double buffer");
    }
  }
}

TEST_CASE("The programs of the standard level have the shapes that compilers get wrong") {
  std::set<std::string> shapes;
  for (const Program& program : first_programs()) add_shapes(program, shapes);
  for (const char* shape : {"trip before a barrier", "trip before a signal", "arm", "caller",
                            "double buffer", "twins", "overlap"}) {
    INFO(shape);
    CHECK(shapes.contains(shape));
  }
  for (const ConstructRow& row : std::span(constructs).subspan(1)) {
    INFO(row.name);
    CHECK(std::ranges::any_of(first_programs(),
                              [&](const Program& one) { return one.flow.has(row.name); }));
  }
}

TEST_CASE("A wrong checksum or record fails, unless a thread of its instance gave up") {
  Random random(1);
  for (const Program& program : std::span(first_programs()).first(20)) {
    const Launch before = programs::plan({program}, {1, 1, 1}, random);
    const Launch right = programs::run_serially(program, before);
    CHECK(programs::judge(program, before, right).status == Outcome::Status::pass);
    for (const std::string& name : {right.arrays[0].name, std::string("results")}) {
      Launch wrong = right;
      wrong.array(name).set(1, right.array(name).get(1) ^ 0x40);
      CHECK(programs::judge(program, before, wrong).kind == FailureKind::forbidden_outcome);
      wrong.array("results").set(0, gave_up);
      CHECK(programs::judge(program, before, wrong).status == Outcome::Status::pass);
    }
  }
}

TEST_CASE("Shrinking takes a flow apart, and every program on the way is valid") {
  const auto is_wrong = [](const Program& program) {
    return program.flow.has("do-loop") && races_in(program).communicating != 0;
  };
  const Trial trial = [&](const std::vector<Program>& programs) {
    std::vector<Outcome> outcomes;
    for (const Program& program : programs) {
      CHECK(!races_in(program).culprit);
      outcomes.push_back(is_wrong(program) ? failed(FailureKind::forbidden_outcome, "") : passed());
    }
    return outcomes;
  };
  const auto size = [&](const Program& one) {
    return is_wrong(one) ? one.flow.statements().size() : 0;
  };
  const Program largest = std::ranges::max(first_programs(), {}, size);
  const Failure cause =
      shrink({largest, failed(FailureKind::forbidden_outcome, "")}, newest, trial);
  CHECK(size(largest) > 10);
  CHECK((size(cause.program) >= 4 && size(cause.program) <= 6));
}

}  // namespace
}  // namespace cts::programs::composed
