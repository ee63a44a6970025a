#include "host_thread.hpp"

#include <atomic>
#include <chrono>
#include <thread>

#include "cts/abi/litmus_calls.hpp"

namespace cts::litmus {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using AtomicWord = std::atomic_ref<Word>;

constexpr auto relaxed = std::memory_order_relaxed;

// Compilers take an order that is not a constant for seq_cst, which would blunt the test.
Word load(AtomicWord location, Order order) {
  if (order == Order::relaxed) return location.load(relaxed);
  return order == Order::seq_cst ? location.load() : location.load(std::memory_order_acquire);
}

void store(AtomicWord location, Word value, Order order) {
  if (order == Order::relaxed) return location.store(value, relaxed);
  return order == Order::seq_cst ? location.store(value)
                                 : location.store(value, std::memory_order_release);
}

void fence(Order order) {
  if (order == Order::seq_cst) return std::atomic_thread_fence(std::memory_order_seq_cst);
  std::atomic_thread_fence(std::memory_order_acq_rel);
}

// Returns what the function would. It is seq_cst, as every read-modify-write of x86 is.
Word modify(AtomicWord location, const ApiInfo& api, Word operand, Word expected) {
  const auto after = [&](Word old) {
    return Word(
        cts::info(api.operation).reference(cts::info(Type::u32).format, old, operand, expected));
  };
  Word old = location.load(relaxed);
  while (!location.compare_exchange_weak(old, after(old))) {
  }
  return api.returns == Returns::new_value ? after(old) : old;
}

// The payload's accesses are relaxed: plain ones, but a control may race with them.
unsigned act(const Action& action, const Arguments& given, Word* locations, unsigned instance) {
  const auto at = [&](unsigned location) {
    return AtomicWord(locations[given.layout.word_of(instance, location)]);
  };
  const Encoding& encoding = given.encoding;
  const ApiInfo& api = cts::info(action.api);
  unsigned payload_is_new = 1;
  switch (action.kind) {
    case Event::Kind::read:
    case Event::Kind::expect:
      return decode(api.is_load_or_store()
                        ? load(at(action.location), action.order)
                        : modify(at(action.location), api, encoding.read, encoding.seen[1]),
                    encoding.seen);
    case Event::Kind::write:
      if (api.is_load_or_store()) {
        store(at(action.location), encoding.written[action.value - 1], action.order);
      } else {
        modify(at(action.location), api, encoding.written[action.value - 1], initial_word);
      }
      break;
    case Event::Kind::advance:
      modify(at(action.location), api, encoding.written[1], encoding.written[0]);
      break;
    case Event::Kind::send:
      for (unsigned word = named_locations; word < given.layout.locations; ++word) {
        at(word).store(payload_of(instance), relaxed);
      }
      break;
    case Event::Kind::receive:
      for (unsigned word = named_locations; word < given.layout.locations; ++word) {
        if (at(word).load(relaxed) != payload_of(instance)) payload_is_new = 0;
      }
      return payload_is_new;
    case Event::Kind::none: break;
  }
  return Report::unread;
}

std::uint8_t play(const Part& part, const Arguments& given, Word* locations, unsigned instance) {
  const unsigned first = act(part.first, given, locations, instance);
  if (part.first.kind == Event::Kind::expect && first != part.first.value) {
    return Report::pack(Report::met, first, Report::unread);
  }
  if (part.fence_count > 0) fence(part.fences[0].order);
  return Report::pack(Report::met, first, act(part.second, given, locations, instance));
}

bool await(AtomicWord progress, Word beyond) {
  if (progress.load(relaxed) > beyond) return true;
  const Clock::time_point start = Clock::now();
  while (progress.load(relaxed) <= beyond) {
    const Clock::duration waited = Clock::now() - start;
    if (waited > 2s) return false;
    // Unlike a yield, a sleep lets a simulator run on this core.
    if (waited > 100us) std::this_thread::sleep_for(1us);
  }
  return true;
}

}  // namespace

std::vector<std::uint8_t> play_on_host(unsigned thread, const Arguments& parameters,
                                       Word* locations, Word* progress) {
  const Part part = part_of(spec_of(parameters.key), thread);
  const Pacing& pacing = parameters.pacing;
  const unsigned teams = parameters.instances / (pacing.rounds * pacing.lanes);
  const auto progress_of = [&](unsigned team, unsigned member) {
    return AtomicWord(progress[team * progress_words_per_team + member]);
  };
  const auto announce = [&](unsigned round) {
    for (unsigned team = 0; team < teams; ++team)
      progress_of(team, thread).store(round + 1, relaxed);
  };
  std::vector<std::uint8_t> reports(parameters.instances);
  bool together = true;
  for (unsigned round = 0; round < pacing.rounds; ++round) {
    announce(round);
    for (unsigned team = 0; team < teams; ++team) {
      for (unsigned other = 0; other < pacing.awaited && together; ++other) {
        const bool goes_first = pacing.takes_turns(round) && other < thread;
        together = await(progress_of(team, other), round + (goes_first ? 1 : 0));
      }
      const unsigned first = (team * pacing.rounds + round) * pacing.lanes;
      for (unsigned instance = first; instance < first + pacing.lanes; ++instance) {
        const std::uint8_t report = play(part, parameters, locations, instance);
        reports[instance] = together ? report : Report::without_meeting(report);
      }
    }
  }
  announce(pacing.rounds);
  return reports;
}

}  // namespace cts::litmus
