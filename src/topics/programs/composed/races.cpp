// Runs a composed program on the host, without its values, and follows happens-before with vector
// clocks. Which thread synchronizes with which does not depend on timing, so one order stands for
// all.
#include <algorithm>
#include <unordered_map>

#include "composed.hpp"

namespace cts::programs::composed {
namespace {

constexpr std::size_t most_visits = 64;  // of one thread, so that a launch stays short

unsigned party_watched_by(const Composed& composed, unsigned party) {
  return (party + (composed.layout->blocks > 1 ? composed.layout->teams : 1)) % composed.parties();
}

// The lane of that party whose signals a lane awaits.
unsigned lane_watched_by(const Composed& composed, unsigned lane) {
  return composed.lanes->value == Lanes::each ? lane : 0;
}

bool takes_part(const Composed& composed, Role role, unsigned lane) {
  const Lanes lanes = composed.lanes->value;
  if (lane == 0 || lanes == Lanes::each) return true;
  return role != Role::signal && (role != Role::await || lanes == Lanes::broadcast);
}

bool is_same(const Visit& one, const Visit& other) {
  return one.statement == other.statement && one.path == other.path;
}

class Scheduler {
 public:
  Scheduler(const Program& program, std::span<const unsigned> lanes)
      : program_(program), lanes_(lanes) {
    for (unsigned party = 0; party < composed_.parties(); ++party) {
      for (const unsigned lane : lanes) {
        threads_.push_back(
            {party, lane, program.flow.visits(viewpoint_of(composed_, party, lane))});
      }
    }
  }

  Schedule run() {
    for (const Thread& thread : threads_) {
      if (thread.visits.size() > most_visits) return {{}, thread.visits.back().statement};
    }
    for (bool has_moved = true; has_moved;) {
      has_moved = false;
      for (Thread& thread : threads_) has_moved |= run_alone(thread);
      const std::size_t per_block = composed_.layout->teams * lanes_.size();
      for (std::size_t i = 0; i < threads_.size(); i += lanes_.size()) {
        has_moved |= run_together(Role::await, std::span(threads_).subspan(i, lanes_.size()));
        if (i % per_block != 0) continue;
        has_moved |= run_together(Role::barrier, std::span(threads_).subspan(i, per_block));
      }
    }
    const auto stuck = std::ranges::find_if(threads_, &Thread::is_running);
    if (stuck != threads_.end()) schedule_.culprit = stuck->visits[stuck->next].statement;
    return std::move(schedule_);
  }

 private:
  struct Thread {
    unsigned party;
    unsigned lane;
    std::vector<Visit> visits;
    std::size_t next = 0;
    unsigned signals = 0;
    unsigned awaits = 0;

    [[nodiscard]] bool is_running() const { return next < visits.size(); }
  };

  [[nodiscard]] Event next_of(const Thread& thread) const {
    const Visit& visit = thread.visits[thread.next];
    return {thread.party, thread.lane, visit,
            &composed_.actions[program_.flow.statements()[visit.statement].leaf]};
  }

  bool run_alone(Thread& thread) {
    const std::size_t start = thread.next;
    for (; thread.is_running(); ++thread.next) {
      const Event event = next_of(thread);
      const Role role = event.action->step->role;
      if (role == Role::barrier || role == Role::await) break;
      if (!takes_part(composed_, role, thread.lane)) continue;
      if (role == Role::signal) ++thread.signals;
      schedule_.events.push_back(event);
    }
    return thread.next != start;
  }

  [[nodiscard]] bool has_signal(const Thread& thread) const {
    const auto lane = std::ranges::find(lanes_, lane_watched_by(composed_, thread.lane));
    const std::size_t first = party_watched_by(composed_, thread.party) * lanes_.size();
    return threads_[first + (lane - lanes_.begin())].signals > thread.awaits;
  }

  // A wave whose lanes wait in different places might never get to its own signal. So a whole
  // party comes to a wait together, as a whole block comes to a barrier.
  bool run_together(Role role, std::span<Thread> group) {
    if (!group[0].is_running()) return false;
    const Event first = next_of(group[0]);
    const auto is_ready = [&](const Thread& thread) {
      return thread.is_running() && is_same(thread.visits[thread.next], first.visit) &&
             (role == Role::barrier || has_signal(thread));
    };
    if (first.action->step->role != role || !std::ranges::all_of(group, is_ready)) return false;
    if (role == Role::barrier) schedule_.events.push_back(first);
    for (Thread& thread : group) {
      if (role == Role::await) ++thread.awaits;
      if (role == Role::await && takes_part(composed_, role, thread.lane)) {
        schedule_.events.push_back(next_of(thread));
      }
      ++thread.next;
    }
    return true;
  }

  const Program& program_;
  const Composed& composed_ = program_.composed;
  std::span<const unsigned> lanes_;
  std::vector<Thread> threads_;
  Schedule schedule_;
};

// For global and for shared memory in turn, since a fence may order only one: how far each thread
// is known to have come.
using Clock = std::vector<std::uint8_t>;

class RaceFinder {
 public:
  RaceFinder(const Composed& composed, std::span<const unsigned> lanes)
      : composed_(composed),
        lanes_(lanes),
        clocks_(threads_, Clock(2 * threads_)),
        signals_(threads_),
        awaits_(threads_) {
    for (std::size_t thread = 0; thread < threads_; ++thread) tick(thread);
  }

  Races after(const std::vector<Event>& events) {
    for (const Event& event : events) {
      const std::size_t thread = thread_at(event.party, event.lane);
      switch (event.action->step->role) {
        case Role::access: access(thread, event); break;
        case Role::barrier: barrier(thread, event.action->mask->value); break;
        case Role::signal:
          signals_[thread].push_back(clocks_[thread]);
          tick(thread);
          break;
        case Role::await:
          const std::size_t watched = thread_at(party_watched_by(composed_, event.party),
                                                lane_watched_by(composed_, event.lane));
          join(clocks_[thread], signals_[watched][awaits_[thread]++], Space::generic);
      }
      if (races_.culprit) break;
    }
    return races_;
  }

 private:
  struct Access {
    std::size_t thread;
    std::uint8_t time;
    std::uint8_t statement;
    unsigned bytes;  // a bit for each
    bool writes;
  };

  [[nodiscard]] std::size_t thread_at(unsigned party, unsigned lane) const {
    return party * lanes_.size() + (std::ranges::find(lanes_, lane) - lanes_.begin());
  }

  void tick(std::size_t thread) {
    ++clocks_[thread][thread];
    ++clocks_[thread][threads_ + thread];
  }

  void join(Clock& clock, const Clock& other, Space memory) const {
    const std::size_t end = memory == Space::global ? threads_ : 2 * threads_;
    for (std::size_t i = memory == Space::shared ? threads_ : 0; i < end; ++i) {
      clock[i] = std::max(clock[i], other[i]);
    }
  }

  void barrier(std::size_t first, Space memory) {
    const std::size_t end = first + composed_.layout->teams * lanes_.size();
    Clock all(2 * threads_);
    for (std::size_t thread = first; thread < end; ++thread) join(all, clocks_[thread], memory);
    for (std::size_t thread = first; thread < end; ++thread) {
      join(clocks_[thread], all, memory);
      tick(thread);
    }
  }

  // Two atomics must be ordered too, or the results would depend on timing.
  void access(std::size_t thread, const Event& event) {
    const Action& action = *event.action;
    const std::uint8_t* const known =
        &clocks_[thread][action.memory->value == Space::shared ? threads_ : 0];
    const Access now{thread, known[thread], event.visit.statement,
                     ((1U << action.field->bytes) - 1) << action.field->first_byte,
                     action.step->writes()};
    std::vector<Access>& past = past_[record_of(composed_, event)];
    for (const Access& earlier : past) {
      if (earlier.thread == thread || (earlier.bytes & now.bytes) == 0) continue;
      if (!earlier.writes && !now.writes) continue;
      if (known[earlier.thread] < earlier.time) races_.culprit = now.statement;
      const bool is_of_same_party = earlier.thread / lanes_.size() == event.party;
      if (is_of_same_party || known[earlier.thread] != earlier.time) continue;
      races_.communicating |= Bits{1} << earlier.statement | Bits{1} << now.statement;
    }
    past.push_back(now);
  }

  const Composed& composed_;
  std::span<const unsigned> lanes_;
  std::size_t threads_ = composed_.parties() * lanes_.size();
  std::vector<Clock> clocks_;
  std::vector<std::vector<Clock>> signals_;  // of each thread, as it sent them
  std::vector<std::size_t> awaits_;
  std::unordered_map<unsigned, std::vector<Access>> past_;  // of each record
  Races races_;
};

}  // namespace

unsigned record_of(const Composed& composed, const Event& access) {
  const Action& action = *access.action;
  const unsigned teams = composed.layout->teams;
  const unsigned block = (access.party / teams + action.owner->blocks_on) % composed.layout->blocks;
  const unsigned team = (access.party % teams + action.owner->teams_on) % teams;
  const unsigned first = action.memory->value == Space::shared ? composed.parties() : 0;
  return (first + block * teams + team) * records_per_party +
         action.buffer->value(access.visit.trip) * lanes_per_party +
         action.column->value(access.lane);
}

Viewpoint viewpoint_of(const Composed& composed, unsigned party, unsigned lane) {
  const unsigned teams = composed.layout->teams;
  return {lane, party % teams, party / teams, (lane & 1) | (lane >> 5) << 1};
}

Schedule schedule_of(const Program& program, std::span<const unsigned> lanes) {
  return Scheduler(program, lanes).run();
}

Races races_in(const Program& program, std::span<const unsigned> lanes) {
  const Schedule schedule = schedule_of(program, lanes);
  if (schedule.culprit) return {schedule.culprit};
  return RaceFinder(program.composed, lanes).after(schedule.events);
}

}  // namespace cts::programs::composed
