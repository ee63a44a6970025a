#include "host_participant.hpp"

#include "topics/values/planning/semantics.hpp"

namespace cts::values {
namespace {

using namespace std::chrono_literals;

template <class Word>
std::atomic_ref<Word> word_at(unsigned char* address) {
  return std::atomic_ref(*reinterpret_cast<Word*>(address));
}

template <class Visit>
Bits with_cell(unsigned char* address, Type type, Visit visit) {
  switch (info(type).bytes()) {
    case 1: return visit(word_at<std::uint8_t>(address));
    case 2: return visit(word_at<std::uint16_t>(address));
    case 4: return visit(word_at<std::uint32_t>(address));
    default: return visit(word_at<std::uint64_t>(address));
  }
}

}  // namespace

HostParticipant::HostParticipant(const Plan& plan, unsigned char* cells, std::span<Result> results)
    : plan_(plan), cells_(cells), results_(results) {
  const unsigned threads = plan.layout.threads();
  threads_.emplace_back([this, threads] { run(0, threads / 2); });
  threads_.emplace_back([this, threads] { run(threads / 2, threads); });
  // On a busy machine a short kernel would be over before they had begun.
  started_.wait();
}

HostParticipant::~HostParticipant() { kernels_ended_ = true; }

Bits HostParticipant::load(std::uint32_t offset) const {
  return with_cell(cells_ + offset, plan_.kernel.type, [](auto cell) { return cell.load(); });
}

// Returns the old value.
Bits HostParticipant::perform(const Step& step) const {
  if (info(plan_.kernel.api).is_load_or_store() && (step.flags & Step::stores) == 0) {
    return load(step.offset);
  }
  return with_cell(cells_ + step.offset, plan_.kernel.type, [&](auto cell) {
    auto old = cell.load();
    using Word = decltype(old);
    while (!cell.compare_exchange_weak(old, Word(value_after(plan_.kernel, step, old)))) {
    }
    return old;
  });
}

void HostParticipant::await_change(std::uint32_t offset, Bits from,
                                   std::chrono::microseconds patience) const {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!kernels_ended_ && load(offset) == from && std::chrono::steady_clock::now() < deadline) {
    // Unlike a yield, a sleep lets a simulator run on this core.
    std::this_thread::sleep_for(1us);
  }
}

// Unpaced, the host would be done before a kernel had begun, or between two of its instructions.
void HostParticipant::run(unsigned first_thread, unsigned end_thread) {
  const Layout& layout = plan_.layout;
  const Slot base = layout.slot_at({layout.participants - 1, 0, 0});
  started_.count_down();
  await_change(plan_.cells.front().offset, plan_.cells.front().initial, 1s);
  for (unsigned round = 0; round <= layout.rounds; ++round) {
    for (unsigned thread = first_thread; thread < end_thread; ++thread) {
      const Slot slot = layout.slot_at({0, round, thread});
      const Step& step = plan_.steps[base + slot];
      if (round == layout.rounds) results_[base + slot].value = slot;
      if ((step.flags & Step::active) == 0) continue;
      results_[base + slot] = result_of(plan_.kernel, step, perform(step));
      if (thread % layout.wave_size == 0) await_change(step.offset, load(step.offset), 100us);
    }
  }
}

}  // namespace cts::values
