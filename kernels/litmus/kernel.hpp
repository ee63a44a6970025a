// The litmus kernel: brings a team's parties together each round, and lets them play.
#pragma once

#include "steps.hpp"

namespace cts::litmus {

// All of this is relaxed, so that it orders nothing which a test should order by itself.
__device__ __forceinline__ Word peek(const Word* word) {
  return __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
}

__device__ __forceinline__ void post(Word* word, Word value) {
  __hip_atomic_store(word, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
}

// Keeps a few cache lines busy until the first team has left.
__device__ inline void stress(Word* scratch, const Word* progress, const Pacing& pacing) {
  const unsigned stride = pacing.stress_stride;
  unsigned word = (blockIdx.x * block_size + threadIdx.x) * stride;
#pragma nounroll
  for (unsigned step = 0; step < pacing.stress_steps && peek(progress) <= pacing.rounds; ++step) {
    post(scratch + (word & pacing.stress_mask), step);
    word += stride * (peek(scratch + ((word + stride) & pacing.stress_mask)) | 1);
  }
}

// Announces the round, and waits for the team. Returns the patience that is left, which is zero if
// somebody did not come.
__device__ inline unsigned meet(Word* team, unsigned me, const Pacing& pacing, unsigned round,
                                unsigned delay, unsigned patience) {
  post(team + me, round + 1);
  const bool turns = pacing.takes_turns(round);
#pragma nounroll
  for (unsigned party = 0; party < pacing.awaited && patience > 0; --patience) {
    if (peek(team + party) > round + (turns && party < me ? 1 : 0)) ++party;
  }
#pragma nounroll
  while (delay > 0 && peek(team + me) != 0) --delay;
  return patience;
}

__device__ inline void copy_words(Word* to, const Word* from, unsigned words) {
#pragma nounroll
  for (unsigned word = threadIdx.x; word < words; word += block_size) to[word] = from[word];
}

__device__ inline Instance instance_at(Word* cells, const Parameters& given, unsigned number) {
  Instance instance{.cells = {}, .payload = payload_of(number), .encoding = given.encoding};
#pragma unroll
  for (unsigned location = 0; location < max_locations; ++location) {
    instance.cells[location] = cells + given.layout.word_of(number, location);
  }
  return instance;
}

// Reading the payload's neighbours leaves its lines in the cache, for an acquire to get rid of.
__device__ inline bool neighbours_intact(const Instance& mine) {
  Word difference = 0;
#pragma unroll
  for (unsigned word = flag_count; word < max_locations; ++word) {
    difference |= mine.cells[word][1] ^ initial_word;
  }
  return difference == 0;
}

template <Key... keys>
__device__ __forceinline__ void play_rounds(Seat seat, Word* cells, Word* progress,
                                            std::uint8_t* reports, const Parameters& given) {
  const Pacing& pacing = given.pacing;
  const unsigned me = __builtin_ctz(seat.parties);
  Word* const team = progress + std::size_t{seat.team} * progress_words_per_team;
  unsigned patience = pacing.patience;
#pragma nounroll
  for (unsigned round = 0; round < pacing.rounds; ++round) {
    const unsigned number = seat.first_instance + round * pacing.lanes;
    const Instance mine = instance_at(cells, given, number);
    const bool intact = given.plain_payload_words == 0 || neighbours_intact(mine);
    patience = meet(team, me, pacing, round, pacing.delay(seat.team, round, me), patience);
    unsigned report = Report::never_ran;
    static_cast<void>(
        ((given.key == keys && (report = play<keys>(mine, seat.parties), true)) || ...));
    if (!intact) report = Report::pack(Report::met, Report::garbage, Report::garbage);
    reports[me * given.instances + number] =
        patience > 0 ? report : Report::without_meeting(report);
  }
  post(team + me, pacing.rounds + 1);
}

// Tests share a kernel because all this takes far longer to compile than any of them.
template <Space space, Key... keys>
__global__ __launch_bounds__(block_size) void litmus_kernel(const Seat* seats, Word* cells,
                                                            Word* progress, std::uint8_t* reports,
                                                            Word* scratch, Parameters given) {
  if (blockIdx.x >= given.party_blocks) return stress(scratch, progress, given.pacing);
  const Seat seat = seats[blockIdx.x * block_size + threadIdx.x];
  const bool plays = (seat.parties & given.parties) != 0;
  if constexpr (space == Space::shared) {
    extern __shared__ Word shared_cells[];
    const unsigned words = given.layout.words();
    Word* const home = cells + std::size_t{blockIdx.x} * words;
    copy_words(shared_cells, home, words);
    __syncthreads();
    if (plays) play_rounds<keys...>(seat, shared_cells, progress, reports, given);
    __syncthreads();
    copy_words(home, shared_cells, words);
  } else if (plays) {
    play_rounds<keys...>(seat, cells, progress, reports, given);
  }
}

}  // namespace cts::litmus
