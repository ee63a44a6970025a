// Makes a composed program by random changes, and keeps each change that leaves it free of races.
#include <algorithm>
#include <bit>
#include <tuple>

#include "composed.hpp"

namespace cts::programs::composed {
namespace {

constexpr std::size_t nowhere = Flow::most_statements;

// Where an access stands to a synchronization, in the order of one thread.
enum class Side { write_before_release, read_before_release, read_after_acquire };

class Grower {
 public:
  Grower(Program& program, Random& random) : program_(program), random_(random) {}

  // False if no two parties have come to communicate through that passage.
  bool run(Side side, Passage passage) {
    flow_ = {};
    for (int left = from(1, 3); left > 0; --left) {
      flow_.insert_anywhere(any_construct(random_), random_);
    }
    for (int left = from(1, 2); left > 0; --left) {
      const bool by_barrier = layout_.teams > 1 && !random_.one_in(3);
      attempt(8, [&] { return by_barrier ? add_barrier() : add_signal(); });
    }
    if (!has_passage(passage) || !add_exchange(side, passage)) return false;
    if (random_.one_in(2)) add_exchange(Side(from(0, 2)), Passage(from(0, 3)));
    if (random_.one_in(2)) attempt(3, [&] { return add_overlap(); });
    if (random_.one_in(2)) attempt(2, [&] { return add_neighbour(); });
    for (int left = from(0, 2); left > 0; --left) attempt(3, [&] { return add_construct(); });
    return true;
  }

 private:
  int from(int least, int most) {
    return least + static_cast<int>(random_.below(most - least + 1));
  }

  // Keeps the first change that is of use, and neither races nor ends any communication.
  bool attempt(int times, const std::function<bool()>& change, int gain = 0) {
    const Program before = program_;
    for (; times > 0; --times, program_ = before) {
      if (!change()) continue;
      Program tidied = program_;
      tidied.flow.tidy(false);
      const Races races = races_in(tidied);
      if (races.culprit || std::popcount(races.communicating) < communicating_ + gain) continue;
      communicating_ = std::popcount(races.communicating);
      return true;
    }
    return false;
  }

  Action any_action(Role role, std::optional<bool> writes = {}) {
    Action action;
    do {
      action.step.draw(random_);
    } while (action.step->role != role || (writes && action.step->writes() != *writes));
    Axes axes;
    add_axes_of(action, axes);
    for (const Axis& axis : axes.all) *axis.row = axis.row_for(random_.next());
    fit_action(action, layout_);
    return action;
  }

  Statement leaf_for(const Action& action) {
    const auto count = std::ranges::count_if(flow_.statements(), &Statement::is_leaf);
    if (count < std::ssize(program_.composed.actions)) program_.composed.actions[count] = action;
    return leaf_number(count);
  }

  [[nodiscard]] const Action& action_at(std::size_t place) const {
    return program_.composed.actions[flow_.statements()[place].leaf];
  }

  // The place of an access, or else of a synchronization.
  std::size_t any_leaf(bool is_access) {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < flow_.statements().size(); ++i) {
      const bool is_leaf = flow_.statements()[i].is_leaf();
      if (is_leaf && (action_at(i).step->role == Role::access) == is_access) places.push_back(i);
    }
    return places.empty() ? nowhere : places[random_.below(places.size())];
  }

  std::vector<Visit> visits_of_any_thread() {
    const unsigned party = random_.below(program_.composed.parties());
    const unsigned lane = typical_lanes[random_.below(std::size(typical_lanes))];
    return flow_.visits(viewpoint_of(program_.composed, party, lane));
  }

  bool is_reached(std::size_t place) {
    return std::ranges::count(visits_of_any_thread(), place, &Visit::statement) != 0;
  }

  bool add_barrier() {
    return is_reached(flow_.insert_anywhere(leaf_for(any_action(Role::barrier)), random_));
  }

  bool add_signal() {
    const std::size_t signal = flow_.insert_anywhere(leaf_for(any_action(Role::signal)), random_);
    if (signal == nowhere) return false;
    const Statement await = leaf_for(any_action(Role::await));
    return is_reached(random_.one_in(2) ? flow_.insert_near(signal, await, random_)
                                        : flow_.insert_anywhere(await, random_));
  }

  std::size_t insert_access(const Action& access) {
    const Statement leaf = leaf_for(access);
    return random_.one_in(3) ? flow_.insert_anywhere(leaf, random_)
                             : flow_.insert_near(any_leaf(false), leaf, random_);
  }

  // Whether some thread comes from the access straight to a synchronization, or the reverse.
  bool is_next_to_synchronization(std::size_t access, Side side, Passage passage) {
    const std::vector<Visit> visits = visits_of_any_thread();
    for (std::size_t i = 1; i < visits.size(); ++i) {
      const bool acquires = side == Side::read_after_acquire;
      const Role other = action_at(visits[acquires ? i - 1 : i].statement).step->role;
      if (visits[acquires ? i : i - 1].statement == access &&
          (other == Role::barrier || other == (acquires ? Role::await : Role::signal)) &&
          flow_.passage(visits[i - 1], visits[i]) == passage) {
        return true;
      }
    }
    return false;
  }

  // A quick look that spares most hopeless flows their tries.
  bool has_passage(Passage passage) {
    const std::vector<Visit> visits = visits_of_any_thread();
    if (passage != Passage::next_trip) return !visits.empty();
    return std::ranges::any_of(visits, [&](const Visit& visit) {
      return std::ranges::count(visits, visit.statement, &Visit::statement) > 1;
    });
  }

  // Two accesses that communicate.
  bool add_exchange(Side side, Passage passage) {
    const Program before = program_;
    for (int left = 10; left > 0; --left, program_ = before) {
      Action first = any_action(Role::access, side == Side::write_before_release);
      // Within a block, most GPUs keep global memory in order whatever the code is.
      if (layout_.blocks == 1 && random_.one_in(2)) first.memory.set("shared");
      if (layout_.teams == 1) first.memory.set("global");
      fit_action(first, layout_);
      if (!is_next_to_synchronization(insert_access(first), side, passage) ||
          races_in(program_).culprit)
        continue;
      if (attempt(6, [&] { return insert_access(rival_of(first)) != nowhere; }, 2)) return true;
    }
    return false;
  }

  // An access by another party that may conflict with it.
  Action rival_of(const Action& first) {
    Action rival = any_action(Role::access, !first.step->writes());
    rival.memory = first.memory;
    if (first.owner.is_plainest()) rival.owner.set(random_.one_in(2) ? "next-team" : "next-block");
    if (!first.owner.is_plainest()) rival.owner = {};
    if (random_.one_in(2)) rival.buffer = first.buffer;
    if (random_.one_in(2)) rival.column = first.column;
    if (!random_.one_in(3)) rival.field = first.field;
    fit_action(rival, layout_);
    return rival;
  }

  // A second access to a record, right beside the first.
  bool add_overlap() {
    const std::size_t place = any_leaf(true);
    const Action& other = action_at(place);
    Action access = any_action(Role::access);
    std::tie(access.memory, access.owner, access.buffer, access.column) =
        std::tie(other.memory, other.owner, other.buffer, other.column);
    return flow_.insert_beside(place, leaf_for(access), random_.one_in(2)) != nowhere;
  }

  // Any access, right beside a synchronization.
  bool add_neighbour() {
    const Statement access = leaf_for(any_action(Role::access));
    const std::size_t place = any_leaf(false);
    return flow_.insert_beside(place, access, random_.one_in(2)) != nowhere;
  }

  bool add_construct() {
    const Statement construct = any_construct(random_);
    if (construct.construct->arms == 0) flow_.insert_anywhere(construct, random_);
    flow_.wrap_some(construct, random_);
    return true;
  }

  Program& program_;
  Random& random_;
  Flow& flow_ = program_.flow;
  const LayoutRow& layout_ = layouts[program_.composed.layout.row];
  int communicating_ = 0;
};

}  // namespace

void grow(Program& program, Random& random) {
  // By chance an access would mostly stand right beside its synchronization, which is the easy case
  // for a compiler. So a program first picks the way by which control gets from one to the other.
  const Side side = random.one_in(2) ? Side::write_before_release : Side(random.below(3));
  const Passage passage = random.one_in(10) ? Passage::straight : Passage(1 + random.below(3));
  while (!Grower(program, random).run(side, passage)) {
  }
}

}  // namespace cts::programs::composed
