#include "cts/audit/paths.hpp"

#include <algorithm>
#include <unordered_map>

namespace cts::audit {
namespace {

constexpr unsigned largest_count = 64;
constexpr std::size_t nowhere = -1;

// The order in which a depth-first search finishes the instructions. It falls along every edge but
// one that closes a loop. If a loop has two entries, that depends on the arm that is taken first.
Places finishing_order(const Listing& listing, bool jumps_first) {
  Places order(listing.size(), nowhere);
  std::vector<bool> seen(listing.size());
  std::size_t count = 0;
  for (Places stack = {0}; !stack.empty();) {
    seen[stack.back()] = true;
    Places next = successors(listing, stack.back());
    if (!jumps_first) std::ranges::reverse(next);
    const auto fresh = std::ranges::find_if(next, [&](std::size_t place) { return !seen[place]; });
    if (fresh != next.end()) {
      stack.push_back(*fresh);
    } else {
      order[stack.back()] = count++;
      stack.pop_back();
    }
  }
  return order;
}

class Search {
 public:
  Search(const Listing& listing, const Paths& paths, const std::vector<Step>& steps)
      : listing_(listing), paths_(paths), steps_(steps) {
    if (paths.within_one_trip)
      orders_ = {finishing_order(listing, true), finishing_order(listing, false)};
  }

  Answer run() {
    if (paths_.is_start) {
      find_starts();
    } else {
      start_after(paths_.via, true);
    }
    // Breadth first, so the states stay where they are.
    for (std::size_t i = 0; i < states_.size() && answer_.miss.empty(); ++i) visit(i);
    answer_.is_unknown = answer_.is_unknown && answer_.miss.empty();
    return answer_;
  }

 private:
  struct State {
    std::size_t place;
    std::size_t parent = nowhere;
    std::size_t step = 0;
    unsigned behind =
        0;  // operations that were issued after the awaited one, and complete after it
    bool is_past_via = false;
    bool is_from_outside = false;
    bool is_start = false;  // which only stands at the head of a path
  };

  // Goes back from `via` to the nearest starts, and notes what lies between.
  void find_starts() {
    const std::optional<Counter> awaited = steps_.front().counter;
    is_between_.resize(listing_.size());
    std::vector<bool> seen(listing_.size());
    for (Places pending = {paths_.via}; !pending.empty();) {
      const std::size_t place = pending.back();
      pending.pop_back();
      is_between_[place] = true;
      if (paths_.from_entry && (place == 0 || listing_[place].predecessors.empty())) add({place});
      for (const std::size_t earlier : listing_[place].predecessors) {
        if (seen[earlier]) continue;
        seen[earlier] = true;
        const Instruction& each = listing_[earlier];
        const bool completes_all = awaited && each.wait_for(*awaited) == 0U;
        if (paths_.is_start(each) || (each.kind == Instruction::Kind::call && !completes_all)) {
          starts_.push_back(earlier);
        } else if ((!completes_all || steps_.size() != 1) &&
                   !(paths_.hides_start && paths_.hides_start(each))) {
          pending.push_back(earlier);
        }
      }
    }
    for (const std::size_t start : starts_) start_after(start, false);
  }

  void start_after(std::size_t place, bool is_past_via) {
    const bool is_call = listing_[place].kind == Instruction::Kind::call;
    states_.push_back({place, nowhere, 0, 0, is_past_via, is_call, true});
  }

  void add(const State& state) {
    const std::size_t key = (state.place * steps_.size() + state.step) * 4 +
                            (state.is_past_via ? 2 : 0) + (state.is_from_outside ? 1 : 0);
    const auto [least, is_new] = least_behind_.emplace(key, state.behind);
    if (!is_new && least->second <= state.behind) return;
    least->second = state.behind;
    states_.push_back(state);
  }

  void visit(std::size_t index) {
    State state = states_[index];
    if (state.is_from_outside && answer_.is_unknown) return;  // it could show no more than that
    if (!state.is_start && !pass(state, index)) return;
    const std::size_t from = state.place;
    for (const std::size_t next : successors(listing_, from)) {
      if (!state.is_past_via && !is_between_[next]) continue;
      if (std::ranges::any_of(orders_,
                              [&](const Places& order) { return order[next] >= order[from]; }))
        continue;
      add({next, index, state.step, state.behind, state.is_past_via, state.is_from_outside});
    }
  }

  // Whether the path goes on after this instruction.
  bool pass(State& state, std::size_t index) {
    const Instruction& here = listing_[state.place];
    if (paths_.is_goal ? state.is_past_via && paths_.is_goal(here) : state.place == paths_.via) {
      if (state.is_from_outside) {
        answer_.is_unknown = true;
      } else {
        for (std::size_t i = index; i != nowhere; i = states_[i].parent) {
          answer_.miss.push_back(states_[i].place);
        }
        std::ranges::reverse(answer_.miss);
      }
      return false;
    }
    state.is_past_via = state.is_past_via || state.place == paths_.via;
    const Step& step = steps_[state.step];
    bool is_done = step.test(here);
    if (step.counter) {
      if (is_done) state.behind = std::min(state.behind + 1, largest_count);
      is_done = here.wait_for(*step.counter).value_or(largest_count + 1) <= state.behind;
    }
    if (is_done) {
      state.behind = 0;
      if (++state.step == steps_.size()) return false;
    }
    const bool leaves =
        here.kind == Instruction::Kind::call || here.kind == Instruction::Kind::leave;
    if (leaves && state.is_past_via) answer_.is_unknown = true;
    return true;
  }

  const Listing& listing_;
  const Paths& paths_;
  const std::vector<Step>& steps_;
  std::vector<Places> orders_;
  Places starts_;
  std::vector<bool> is_between_;
  std::vector<State> states_;
  std::unordered_map<std::size_t, unsigned> least_behind_;
  Answer answer_;
};

}  // namespace

Answer follow(const Listing& listing, const Paths& paths, const std::vector<Step>& steps) {
  return Search(listing, paths, steps).run();
}

bool on_every_path(const Listing& listing, std::optional<std::size_t> start,
                   const std::vector<Step>& steps, std::size_t goal) {
  const auto is_start = [&](const Instruction& each) { return start && &each == &listing[*start]; };
  return follow(listing, {.is_start = is_start, .via = goal, .is_goal = {}, .from_entry = !start},
                steps)
      .miss.empty();
}

bool can_reach(const Listing& listing, std::size_t start, std::size_t goal) {
  const Step never{[](const Instruction& /*instruction*/) { return false; }};
  return !on_every_path(listing, start, {never}, goal);
}

}  // namespace cts::audit
