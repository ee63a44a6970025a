// The kernel around a LISA test, whose own code src/topics/litmus/lisa/source.cpp writes.
#pragma once

#include "common/hip_scopes.hpp"
#include "common/without_headers.hpp"
#include "cts/abi/litmus_lisa.hpp"
#include "meeting.hpp"

namespace cts::litmus::lisa {

using WideWord = Word __attribute__((ext_vector_type(av_words)));

// `Test` has a shape, and test() and control(), which run the threads whose bits they are given.
// Idle threads stay in step, so that every wave of a block reaches every barrier.
template <class Test>
__device__ __forceinline__ void play_rounds(const Role* roles, Word* memory, Word* progress,
                                            Word* reports, Word* scratch, const Arguments& given) {
  constexpr Shape shape = Test::shape;
  const Pacing& pacing = given.pacing;
  if (blockIdx.x >= given.test_blocks) return stress(scratch, progress, pacing);
  const Role role = roles[blockIdx.x * block_size + threadIdx.x];
  const unsigned threads = role.threads & given.threads;
  const unsigned me = __builtin_ctz(threads | 1U << (max_threads - 1));
  Word* const team = progress + role.team * progress_words_per_team;

  // A test with shared memory lies in one block, whose instances have consecutive numbers.
  __shared__ Word cells[shape.shared != 0 ? shape.locations : 1][instances_in_a_block];
  const auto for_each_shared = [&](auto visit) {
    for (unsigned round = 0; round < pacing.rounds && threads == 1; ++round) {
      const unsigned number = role.first_instance + round * pacing.lanes;
      for (unsigned location = 0; location < shape.locations; ++location) {
        if (!has_bit(shape.shared, location)) continue;
        visit(cells[location][number % instances_in_a_block],
              memory[shape.word_of(given.layout, number, location)]);
      }
    }
  };
  if constexpr (shape.shared != 0) {
    for_each_shared([](Word& cell, const Word& home) { cell = home; });
    __syncthreads();
  }

  unsigned patience = pacing.patience;
#pragma nounroll
  for (unsigned round = 0; round < pacing.rounds; ++round) {
    const unsigned number = role.first_instance + round * pacing.lanes;
    Word* at[max_locations] = {};
    Word neighbours = 0;
#pragma unroll
    for (unsigned location = 0; location < shape.locations; ++location) {
      Word* const home = memory + shape.word_of(given.layout, number, location);
      at[location] = home;
      if (has_bit(shape.shared, location)) {
        at[location] = &cells[location][number % instances_in_a_block];
      } else if (has_bit(shape.not_atomic, location) && threads != 0) {
        // This leaves the line in the caches, for an acquire to get rid of.
        neighbours |= home[shape.words];
      }
    }
    if (threads != 0) {
      patience = meet(team, me, shape.first_of_wave >> 4 * me & 15, pacing, round,
                      pacing.delay(role.team, round, me), patience);
    }
    Word report[1 + shape.registers] = {};
    if (given.key == the_test) {
      Test::test(threads, at, report);
    } else {
      Test::control(threads, at, report);
    }
    report[0] |= ran | (patience > 0 ? met : 0) | (neighbours != 0 ? damaged_neighbour : 0);
    if (threads == 0) continue;
#pragma unroll
    for (unsigned word = 0; word <= shape.registers; ++word) {
      reports[shape.report_of(me, word) * given.instances + number] = report[word];
    }
  }
  if (threads != 0) post(team + me, pacing.rounds + 1);

  if constexpr (shape.shared != 0) {
    __syncthreads();
    for_each_shared([](const Word& cell, Word& home) { home = cell; });
  }
}

}  // namespace cts::litmus::lisa
