#include "cts/topics.hpp"

#include <algorithm>
#include <span>

#include "cts/kernel_products.hpp"
#include "cts/operations.hpp"

namespace cts::topics {
namespace {

using Kernels = std::vector<KernelSpec>;

Kernels kernels_of(Product product, const Subject& subject) {
  Kernels kernels;
  for_each_kernel(product, subject.api, subject.type,
                  [&](const KernelSpec& kernel) { kernels.push_back(kernel); });
  return kernels;
}

bool is_uniform(const KernelSpec& kernel) { return kernel.shape != Shape::per_lane; }

template <class Values>
auto cycle(const Values& values, std::size_t index) {
  return values[index % std::size(values)];
}

// With all lanes active, a wave's uniform operands cancel under xor, and a scan never has to skip.
Case plain_case(const KernelSpec& kernel, Pattern pattern) {
  Case test_case{.kernel = kernel, .pattern = pattern};
  if (kernel.shape > Shape::uniform_address) test_case.mask = Mask::random;
  if (is_uniform(kernel) && kernel.scope == Scope::singlethread) test_case.mask = Mask::last_lane;
  return test_case;
}

// Collects cases, without repeats. At the full level, all fill the device.
class List {
 public:
  explicit List(Level level) : level_(level) {}

  void add(Case test_case) {
    if (level_ == Level::full) test_case.grid = Grid::fills_device;
    if (std::ranges::find(cases_, test_case) == cases_.end()) cases_.push_back(test_case);
  }

  // At the quick level, only the pattern whose turn it is.
  void add_patterns(Case test_case, std::optional<Pattern> only) {
    const Pattern turn = cycle(all_patterns, cases_.size());
    for (const Pattern pattern : all_patterns) {
      test_case.pattern = pattern;
      if (only ? pattern == *only : level_ != Level::quick || pattern == turn) add(test_case);
    }
  }

  // The whole product of mask, block and pattern, with the kernels taking turns.
  void add_product(const Kernels& kernels, Memory memory) {
    std::size_t turn = 0;
    for (const Block block : all_blocks) {
      for (const Pattern pattern : all_patterns) {
        for (const Mask mask : all_masks) {
          add({cycle(kernels, turn++), pattern, mask, block, memory});
        }
        ++turn;
      }
    }
  }

  Cases take() { return std::move(cases_); }

 private:
  Level level_;
  Cases cases_;
};

// Each kind of memory meets every mask, block and pattern.
Cases on_memories(const Subject& subject, std::span<const Memory> memories) {
  const Kernels kernels = kernels_of(Product::any_memory, subject);
  List list(subject.level);
  std::size_t turn = 0;
  for (const Memory memory : memories) {
    if (subject.level == Level::full) {
      list.add_product(kernels, memory);
      continue;
    }
    const std::size_t rows = subject.level == Level::quick ? 1 : std::size(all_masks);
    for (std::size_t row = 0; row < rows; ++row) {
      list.add({cycle(kernels, turn + row), cycle(all_patterns, turn + row + 1), all_masks[row],
                cycle(all_blocks, row + row / 4), memory});
    }
    ++turn;
  }
  return list.take();
}

// The kernel for fine-grained memory with the widest scope that the function has.
KernelSpec widest_kernel(const Subject& subject) {
  KernelSpec kernel = plain_kernel(subject.api, subject.type);
  if (info(subject.api).takes_order_and_scope()) kernel.scope = Scope::system;
  kernel.any_memory = true;
  return kernel;
}

}  // namespace

Cases scope(const Subject& subject, std::optional<Scope> only_scope,
            std::optional<Pattern> only_pattern) {
  Kernels kernels = kernels_of(Product::scopes, subject);
  if (subject.level != Level::quick) {
    for (const KernelSpec& kernel : kernels_of(Product::shapes, subject)) {
      const bool is_plain = kernel.shape <= Shape::uniform_address && !kernel.discards;
      if (is_plain && kernel.space != Space::global) kernels.push_back(kernel);
    }
  }
  List list(subject.level);
  for (const KernelSpec& kernel : kernels) {
    if (only_scope && kernel.scope != *only_scope) continue;
    Case test_case = plain_case(kernel, Pattern::same);
    list.add_patterns(test_case, only_pattern);

    KernelSpec plainest = plain_kernel(subject.api, subject.type);
    plainest.scope = kernel.scope;
    if (subject.level == Level::standard && kernel == plainest &&
        only_pattern.value_or(Pattern::same) == Pattern::same) {
      test_case.grid = Grid::fills_device;
      list.add(test_case);
    }
  }
  return list.take();
}

Cases parties(const Subject& subject, Parties who, std::optional<Pattern> only_pattern) {
  const bool one_agent = who == Parties::two_streams;
  Case test_case{
      .kernel = one_agent ? plain_kernel(subject.api, subject.type) : widest_kernel(subject),
      .memory = one_agent ? Memory::device : Memory::host_coherent,
      .parties = who};
  List list(subject.level);
  if (who == Parties::peers) {
    if (subject.level != Level::quick) list.add_patterns(test_case, only_pattern);
    test_case.memory = Memory::fine_grained;
  }
  list.add_patterns(test_case, only_pattern);
  if (who == Parties::host_and_gpu && subject.level != Level::quick) {
    test_case.memory = Memory::host_registered;
    test_case.mask = Mask::random;
    list.add(test_case);
  }
  return list.take();
}

Cases lanes(const Subject& subject) {
  const Kernels kernels = kernels_of(Product::shapes, subject);
  List list(subject.level);
  for (const KernelSpec& kernel : kernels) list.add(plain_case(kernel, Pattern::adjacent));
  if (subject.level == Level::quick) return list.take();

  Kernels per_lane = kernels;
  std::erase_if(per_lane, is_uniform);
  if (subject.level == Level::full) list.add_product(per_lane, Memory::device);
  for (std::size_t mask = 0; mask < std::size(all_masks); ++mask) {
    // Every pair of mask, block and pattern.
    for (std::size_t block = 0; block < std::size(all_blocks); ++block) {
      list.add({cycle(per_lane, mask + 2 * block + block / 2), cycle(all_patterns, mask + block),
                all_masks[mask], all_blocks[block]});
    }
    // Every mask on every kernel that the atomic optimizer can rewrite.
    for (std::size_t index = 0; index < kernels.size(); ++index) {
      if (!is_uniform(kernels[index]) || kernels[index].space == Space::generic) continue;
      constexpr Block blocks[] = {Block::several_waves, Block::partial_wave};
      list.add({kernels[index], cycle(all_patterns, mask + index), all_masks[mask],
                cycle(blocks, mask + index / 2)});
    }
  }
  return list.take();
}

Cases orders(const Subject& subject) {
  List list(subject.level);
  for (const KernelSpec& kernel : kernels_of(Product::orders, subject)) {
    list.add(plain_case(kernel, Pattern::adjacent));
  }
  return list.take();
}

Cases edge_values(const Subject& subject) {
  Cases cases;
  for (const KernelSpec& kernel : kernels_of(Product::shapes, subject)) {
    const bool operand_is_free = kernel.shape != Shape::constant_operand;
    // Lanes that share a cell need their results, unless their order is immaterial.
    const bool can_be_judged =
        !kernel.discards || !is_uniform(kernel) || info(info(subject.api).operation).commutes;
    if (!operand_is_free || !can_be_judged) continue;
    if (is_uniform(kernel) && kernel.space == Space::generic) continue;
    if (subject.level == Level::quick && !cases.empty()) break;
    cases.push_back({.kernel = kernel, .edge_values = true});
  }
  return cases;
}

Cases memory(const Subject& subject) {
  constexpr Memory memories[] = {Memory::fine_grained, Memory::device_variable,
                                 Memory::host_coherent, Memory::host_noncoherent,
                                 Memory::host_registered};
  // Two are enough to run every kernel.
  return on_memories(subject, std::span(memories).first(subject.level == Level::quick ? 2 : 5));
}

Cases managed_memory(const Subject& subject) {
  constexpr Memory memories[] = {Memory::managed, Memory::managed_prefetched};
  Cases cases =
      on_memories(subject, std::span(memories).first(subject.level == Level::quick ? 1 : 2));
  const KernelSpec kernel = widest_kernel(subject);
  if (subject.level != Level::quick && kernel.scope == Scope::system) {
    cases.push_back(
        {.kernel = kernel, .memory = Memory::managed, .parties = Parties::host_and_gpu});
  }
  return cases;
}

Cases uniform_address(const Subject& subject) {
  List list(subject.level);
  for (const KernelSpec& kernel : kernels_of(Product::shapes, subject)) {
    if (kernel.shape == Shape::uniform_address) list.add(plain_case(kernel, Pattern::same));
  }
  return list.take();
}

Cases random_lanes_on_one_cell(const Subject& subject, Shape shape) {
  Case test_case{.kernel = plain_kernel(subject.api, subject.type),
                 .pattern = Pattern::same,
                 .mask = Mask::random,
                 .grid = Grid::fixed_64x256};
  test_case.kernel.shape = shape;
  Cases cases{test_case};
  test_case.kernel.discards = true;
  if (subject.level != Level::quick) cases.push_back(test_case);
  return cases;
}

}  // namespace cts::topics
