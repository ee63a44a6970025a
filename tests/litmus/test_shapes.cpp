// The shapes forbid what no interleaving gives, and what a reordering would.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <set>

#include "all_cases.hpp"
#include "cts/litmus/abi.hpp"

namespace cts::litmus {
namespace {

using Values = std::vector<unsigned>;

// A sequentially consistent machine, on which one party may take its steps in the wrong order.
struct Machine {
  const Shape* shape;
  bool one_location;
  unsigned reversed_party = max_parties;
  unsigned flags[flag_count] = {};
  unsigned payload = 0;
  unsigned taken[max_parties] = {};
  unsigned seen[max_parties][max_steps] = {};

  unsigned& flag(Flag name) { return flags[one_location ? x : name]; }

  void step(unsigned party) {
    const unsigned index = party == reversed_party ? 1 - taken[party]++ : taken[party]++;
    const Step& next = shape->parties[party][index];
    if (next.kind == Step::Kind::write) flag(next.flag) = next.value;
    if (next.kind == Step::Kind::advance && flag(next.flag) == 1) flag(next.flag) = 2;
    if (next.kind == Step::Kind::send) payload = 1;
    seen[party][index] = next.reads_flag() ? flag(next.flag) : payload;
  }

  Values outcome() {
    Values values;
    for (unsigned party = 0; party < max_parties; ++party) {
      for (unsigned index = 0; index < max_steps; ++index) {
        if (shape->parties[party][index].observes()) values.push_back(seen[party][index]);
      }
    }
    return values.empty() ? Values{flag(x), flag(y)} : values;
  }
};

std::set<Values> outcomes_of(Machine machine) {
  Values schedule;
  for (unsigned party = 0; party < machine.shape->party_count(); ++party) {
    schedule.insert(schedule.end(), max_steps, party);
  }
  std::set<Values> outcomes;
  do {
    Machine run = machine;
    for (const unsigned party : schedule) run.step(party);
    outcomes.insert(run.outcome());
  } while (std::ranges::next_permutation(schedule).found);
  return outcomes;
}

Values forbidden_by(const Shape& shape) {
  Values values;
  for (unsigned index = 0; index < shape.observed_count(); ++index) {
    values.push_back(shape.observed[index].forbidden);
  }
  return values;
}

TEST_CASE("No interleaving gives a forbidden outcome, in a test or in its control") {
  for (const Shape& shape : shapes) {
    INFO(shape.name);
    CHECK(!outcomes_of({&shape, false}).contains(forbidden_by(shape)));
    CHECK(!outcomes_of({&shape, shape.needs == Needs::coherence}).contains(forbidden_by(shape)));
  }
}

TEST_CASE("Reordering one party's steps gives the forbidden outcome") {
  for (const Shape& shape : shapes) {
    INFO(shape.name);
    std::set<Values> outcomes;
    for (unsigned party = 0; party < shape.party_count(); ++party) {
      outcomes.merge(outcomes_of({&shape, shape.needs == Needs::coherence, party}));
    }
    CHECK(outcomes.contains(forbidden_by(shape)));
  }
}

TEST_CASE("Only seq_cst forbids store buffering, 2+2W and IRIW") {
  for (const Case& each : all_cases()) {
    const std::string name = name_of(each);
    INFO(name);
    const bool needs_total_order =
        name.starts_with("store-buffering") || name.starts_with("2+2W") || name.starts_with("IRIW");
    REQUIRE((!needs_total_order || each.spec.ordering == Ordering::seq_cst));
    REQUIRE((each.spec.ordering == Ordering::relaxed) == each.spec.one_location);
  }
}

TEST_CASE("A plain payload is read only after its flag was seen") {
  for (const Shape& shape : shapes) {
    for (const auto& [first, second] : shape.parties) {
      INFO(shape.name);
      CHECK(first.kind != Step::Kind::receive);
      const bool reads_plainly =
          shape.plain_payload_words > 0 && second.kind == Step::Kind::receive;
      CHECK((!reads_plainly || first.kind == Step::Kind::expect));
    }
  }
}

TEST_CASE("Every builtin passes a message with every order, at every scope") {
  std::set<Key> keys;
  for (const Case& each : all_cases()) keys.insert(key_of(each.spec));
  for (std::size_t index = 0; index < api_count; ++index) {
    const ApiInfo& api = api_table[index];
    if (!api.takes_order_and_scope() || api.operation == Operation::load) continue;
    for (const Scope scope : all_scopes) {
      for (const Ordering order :
           {Ordering::release_acquire, Ordering::acq_rel, Ordering::seq_cst}) {
        const Spec spec{ShapeId::plain_message_passing, {Api(index)}, order, scope};
        INFO(name_of(Case{spec}));
        REQUIRE(keys.contains(key_of(spec)) ==
                (order != Ordering::acq_rel || !api.is_load_or_store()));
      }
    }
  }
}

}  // namespace
}  // namespace cts::litmus
