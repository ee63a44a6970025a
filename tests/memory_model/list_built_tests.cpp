// Prints each built litmus test in LISA and then its control, with the forbidden outcome as their
// condition, so that herd7 can check what was typed into the table.
#include <iostream>
#include <set>

#include "cts/abi/litmus_calls.hpp"
#include "cts/text.hpp"
#include "tests/litmus/all_cases.hpp"
#include "topics/litmus/lisa/draft.hpp"

namespace cts::litmus {
namespace {

std::string tags_of(Order order, Scope scope) {
  return concat('[', word_for(order), ',', word_for(scope), ']');
}

std::string instruction_of(const Action& action, const std::string& result) {
  using Kind = Event::Kind;
  const std::string tags = action.plain_words > 0 ? "[plain]" : tags_of(action.order, action.scope);
  const char* const flag = action.location == x ? " x" : " y";
  const bool is_rmw = !cts::info(action.api).is_load_or_store();
  switch (action.kind) {
    case Kind::send: return concat('w', tags, " payload 1");
    case Kind::receive: return concat('r', tags, ' ', result, " payload");
    // LISA has no compare-exchange. Doubling also turns 1 into 2 and leaves 0 as it is.
    case Kind::advance: return concat("rmw", tags, " r0 (add r0 r0)", flag);
    case Kind::write:
      return is_rmw ? concat("rmw", tags, ' ', result, ' ', int{action.value}, flag)
                    : concat('w', tags, flag, ' ', int{action.value});
    default:
      return is_rmw ? concat("rmw", tags, ' ', result, " (add ", result, " 0)", flag)
                    : concat('r', tags, ' ', result, flag);
  }
}

std::string lisa_of(const Spec& spec, const std::vector<Seat>& seats) {
  const Litmus& litmus = info(spec.litmus);
  lisa::Draft draft{.name = std::string(litmus.name), .seats = seats};
  for (unsigned thread = 0; thread < litmus.thread_count(); ++thread) {
    const Part part = part_of(spec, thread);
    std::vector<std::string>& code = draft.threads.emplace_back();
    const auto add = [&](const Action& action, const std::string& result) {
      if (action.kind != Event::Kind::none) code.push_back(instruction_of(action, result));
      if (Event{action.kind}.observes()) draft.observed.push_back(concat(thread, ':', result));
    };
    add(part.first, "r0");
    if (part.first.kind == Event::Kind::expect) {
      code.push_back(concat("mov r9 (neq r0 ", int{part.first.value}, ')'));
      code.push_back(concat("b[] r9 End", thread));
    }
    for (unsigned i = 0; i < part.fence_count; ++i) {
      code.push_back('f' + tags_of(part.fences[i].order, part.fences[i].scope));
    }
    add(part.second, "r1");
    code.push_back(concat("End", thread, ':'));
  }
  if (draft.observed.empty()) draft.observed = {"x", spec.one_location ? "x" : "y"};
  for (std::size_t i = 0; i < draft.observed.size(); ++i) {
    draft.condition += concat(i == 0 ? "exists (" : " /\\ ", draft.observed[i], '=',
                              int{litmus.observed[i].forbidden});
  }
  draft.condition += ')';
  return draft.text();
}

}  // namespace
}  // namespace cts::litmus

int main() {
  using namespace cts::litmus;
  std::set<std::string> pairs;
  for (const Case& each : all_cases()) {
    if (each.placement == Placement::cluster) continue;  // Draft has no such level
    const std::vector<Seat> seats = arrangement_of(each).seats;
    pairs.insert(lisa_of(each.spec, seats) + lisa_of(control_of(each.spec), seats));
  }
  for (const std::string& pair : pairs) std::cout << pair;
}
