// Each workload as one host thread would compute it.
#include <algorithm>
#include <array>
#include <bit>

#include "cts/catalog/numbers.hpp"
#include "plan.hpp"

namespace cts::collective {
namespace {

// A row is one block's threads in one round.
class Reference {
 public:
  explicit Reference(const Plan& plan)
      : plan_(plan),
        shape_(plan.extents),
        format_(info(plan.type).format),
        rows_(std::size_t{shape_.rounds} * shape_.blocks),
        image_(plan.image) {
    for (unsigned thread = 0; thread < shape_.threads(); ++thread) {
      plan_.signatures.set(image_, thread, thread);
    }
  }

  Image take() { return std::move(image_); }

  void broadcast() {
    for (std::size_t row = 0; row < rows_; ++row) {
      const auto leader =
          std::bit_cast<Leader>(static_cast<std::uint32_t>(plan_.leaders.get(image_, row)));
      tell_all(row, input(row, leader.y * (shape_.block_size / shape_.block_height) + leader.x));
    }
  }

  void reduce(Operation operation) {
    for (std::size_t row = 0; row < rows_; ++row) tell_all(row, fold(operation, row));
  }

  void scan(Operation operation) {
    const OperationInfo& combine = info(operation);
    for (std::size_t row = 0; row < rows_; ++row) {
      Bits prefix = 0;
      for (unsigned thread = 0; thread < shape_.block_size; ++thread) {
        prefix =
            thread == 0 ? input(row, 0) : combine.reference(format_, prefix, input(row, thread), 0);
        tell(row, thread, prefix);
      }
    }
  }

  void rotating_add() {
    using Slots = std::array<double, rotating_slots>;
    std::vector<Slots> blocks(shape_.blocks);
    for (std::size_t row = 0; row < rows_; ++row) {
      const std::size_t round = row / shape_.blocks;
      Slots& slots = blocks[row % shape_.blocks];
      for (unsigned slot = 0; slot < rotating_slots && round % rounds_a_filling == 0; ++slot) {
        slots[slot] = to_double(format_, input(row, slot));
      }
      const Slots before = slots;
      for (unsigned thread = 0; thread < shape_.block_size; ++thread) {
        const double value =
            before[(thread + thread / rotating_slots + round + 1) % rotating_slots];
        tell(row, thread, from_double(format_, value));
        slots[thread % rotating_slots] += value;
      }
      for (unsigned slot = 0; slot < rotating_slots; ++slot) {
        plan_.partials.set(image_, row * rotating_slots + slot, from_double(format_, slots[slot]));
      }
    }
  }

  void histogram() {
    for (std::size_t row = 0; row < rows_; ++row) {
      for (unsigned thread = 0; thread < shape_.block_size; ++thread) {
        const Bits value = input(row, thread);
        add_to(plan_.totals, row / shape_.blocks * histogram_bins + bin_of(value), value);
      }
    }
  }

  // A thread whose place is out of range, or was given twice, is expected in one that stayed free.
  void compaction(const Image& seen, std::size_t round) {
    const std::size_t first = round * shape_.threads();
    std::vector<std::size_t> survivors;
    for (std::size_t index = first; index < first + shape_.threads(); ++index) {
      if (survives_compaction(plan_.input(index))) survivors.push_back(index);
    }
    add_to(plan_.tickets, round, survivors.size());
    std::vector<bool> taken(survivors.size());
    const auto seat = [&](std::size_t index, Bits place) {
      taken[place] = true;
      plan_.outputs.set(image_, index, place);
      plan_.totals.set(image_, first + place, plan_.input(index));
    };
    std::vector<std::size_t> misplaced;
    for (const std::size_t index : survivors) {
      const Bits place = plan_.outputs.get(seen, index);
      place < taken.size() && !taken[place] ? seat(index, place) : misplaced.push_back(index);
    }
    Bits free = 0;
    for (const std::size_t index : misplaced) {
      while (taken[free]) ++free;
      seat(index, free);
    }
  }

  void last_block() {
    for (std::size_t row = 0; row < rows_; ++row) {
      const Bits sum = fold(Operation::add, row);
      plan_.partials.set(image_, row, sum);
      add_to(plan_.totals, row / shape_.blocks, sum);
      add_to(plan_.tickets, row / shape_.blocks, 1);
    }
  }

 private:
  Bits input(std::size_t row, unsigned thread) const {
    return plan_.input(row * shape_.block_size + thread);
  }

  Bits fold(Operation operation, std::size_t row) const {
    const OperationInfo& combine = info(operation);
    Bits result = input(row, 0);
    for (unsigned thread = 1; thread < shape_.block_size; ++thread) {
      result = combine.reference(format_, result, input(row, thread), 0);
    }
    return result;
  }

  void tell(std::size_t row, unsigned thread, Bits value) {
    plan_.outputs.set(image_, row * shape_.block_size + thread, value);
  }

  void tell_all(std::size_t row, Bits value) {
    for (unsigned thread = 0; thread < shape_.block_size; ++thread) tell(row, thread, value);
  }

  void add_to(const Array& array, std::size_t index, Bits value) {
    array.set(image_, index, array.get(image_, index) + value);
  }

  const Plan& plan_;
  const Extents& shape_;
  Format format_;
  std::size_t rows_;
  Image image_;
};

}  // namespace

Image reference(const Plan& plan, const Image& seen) {
  Reference host(plan);
  switch (plan.workload) {
    case Workload::broadcast: host.broadcast(); break;
    case Workload::reduce_add: host.reduce(Operation::add); break;
    case Workload::reduce_min: host.reduce(Operation::min); break;
    case Workload::scan_add: host.scan(Operation::add); break;
    case Workload::scan_min: host.scan(Operation::min); break;
    case Workload::rotating_add: host.rotating_add(); break;
    case Workload::histogram: host.histogram(); break;
    case Workload::compaction:
      for (unsigned round = 0; round < plan.extents.rounds; ++round) host.compaction(seen, round);
      break;
    case Workload::last_block: host.last_block(); break;
  }
  return host.take();
}

}  // namespace cts::collective
