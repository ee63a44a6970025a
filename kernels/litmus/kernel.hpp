// The litmus kernel: brings a team's threads together each round, and lets them play.
#pragma once

#include <utility>

#include "common/registration.hpp"
#include "events.hpp"
#include "meeting.hpp"

namespace cts::litmus {

__device__ inline void copy_words(Word* to, const Word* from, unsigned words) {
#pragma nounroll
  for (unsigned word = threadIdx.x; word < words; word += block_size) to[word] = from[word];
}

__device__ inline Instance instance_at(Word* locations, const Arguments& given, unsigned number) {
  Instance instance{.locations = {}, .payload = payload_of(number), .encoding = given.encoding};
#pragma unroll
  for (unsigned location = 0; location < max_locations; ++location) {
    instance.locations[location] = locations + given.layout.word_of(number, location);
  }
  return instance;
}

// Reading the payload's neighbours leaves its lines in the cache, for an acquire to get rid of.
__device__ inline bool neighbours_intact(const Instance& mine) {
  Word difference = 0;
#pragma unroll
  for (unsigned word = named_locations; word < max_locations; ++word) {
    difference |= mine.locations[word][1] ^ initial_word;
  }
  return difference == 0;
}

template <class Element, std::size_t capacity>
struct List {
  Element items[capacity] = {};
  std::size_t size = 0;

  constexpr void add_once(const Element& element) {
    for (std::size_t index = 0; index < size; ++index) {
      if (items[index] == element) return;
    }
    items[size++] = element;
  }
};

// A kernel's tests, and their controls.
template <KernelKey key>
inline constexpr auto tests_in = [] {
  constexpr Spec shared = spec_of(key);
  List<Key, 64> keys;
  for_each_test(shared.primitive, shared.scope, [&](const Spec& test) {
    if (test.space != shared.space) return;
    keys.add_once(key_of(test));
    keys.add_once(key_of(control_of(test)));
  });
  return keys;
}();

template <KernelKey key, std::size_t... index>
constexpr auto as_sequence(std::index_sequence<index...> /*indices*/) {
  return std::integer_sequence<Key, tests_in<key>.items[index]...>();
}

template <Key... keys>
__device__ __forceinline__ void play_rounds(std::integer_sequence<Key, keys...> /*tests*/,
                                            Role role, Word* locations, Word* progress,
                                            std::uint8_t* reports, const Arguments& given) {
  const Pacing& pacing = given.pacing;
  const unsigned me = __builtin_ctz(role.threads);
  Word* const team = progress + std::size_t{role.team} * progress_words_per_team;
  unsigned patience = pacing.patience;
#pragma nounroll
  for (unsigned round = 0; round < pacing.rounds; ++round) {
    const unsigned number = role.first_instance + round * pacing.lanes;
    const Instance mine = instance_at(locations, given, number);
    const bool intact = given.plain_payload_words == 0 || neighbours_intact(mine);
    patience = meet(team, me, me, pacing, round, pacing.delay(role.team, round, me), patience);
    unsigned report = Report::never_ran;
    static_cast<void>(
        ((given.key == keys && (report = play<keys>(mine, role.threads), true)) || ...));
    if (!intact) report = Report::pack(Report::met, Report::garbage, Report::garbage);
    reports[me * given.instances + number] =
        patience > 0 ? report : Report::without_meeting(report);
  }
  post(team + me, pacing.rounds + 1);
}

// Tests share a kernel because all this takes far longer to compile than any of them. The reports
// are an array of instances for each thread.
template <KernelKey key>
__global__ __launch_bounds__(block_size) void litmus_kernel(const Role* roles, Word* locations,
                                                            Word* progress, std::uint8_t* reports,
                                                            Word* scratch, Arguments given) {
  constexpr auto tests = as_sequence<key>(std::make_index_sequence<tests_in<key>.size>());
  if (blockIdx.x >= given.test_blocks) return stress(scratch, progress, given.pacing);
  const Role role = roles[blockIdx.x * block_size + threadIdx.x];
  const bool plays = (role.threads & given.threads) != 0;
  if constexpr (spec_of(key).space == Space::shared) {
    extern __shared__ Word shared_locations[];
    const unsigned words = given.layout.words();
    Word* const home = locations + std::size_t{blockIdx.x} * words;
    copy_words(shared_locations, home, words);
    __syncthreads();
    if (plays) play_rounds(tests, role, shared_locations, progress, reports, given);
    __syncthreads();
    copy_words(home, shared_locations, words);
  } else if (plays) {
    play_rounds(tests, role, locations, progress, reports, given);
  }
}

template <KernelKey key>
constexpr bool has_kernel() {
  constexpr Spec spec = spec_of(key);
  constexpr Api api = spec.primitive.api;
  return tests_in<key>.size > 0 && has_function<api, Type::u32> &&
         has_fence(spec.primitive.fence) &&
         native_scope(cts::info(api).family, spec.scope) != no_such_scope;
}

CTS_KERNELS(litmus_kernel, has_kernel<key>())

}  // namespace cts::litmus
