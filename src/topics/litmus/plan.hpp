// Who plays which instance, and how each launch is paced. Pure host code.
#pragma once

#include <functional>
#include <vector>

#include "arrangement.hpp"
#include "cts/abi/litmus.hpp"
#include "cts/catalog/device.hpp"
#include "cts/random.hpp"
#include "cts/runner/options.hpp"
#include "verdicts.hpp"

namespace cts::litmus {

// How a team's threads are spread over blocks, over a block's waves and over a wave's lanes.
struct Grouping {
  std::vector<Seat> seats;
  std::vector<unsigned> part_of_wave = {};
  unsigned groups = 0;
  // The most in any block and any wave, as powers of two.
  unsigned waves = 1;
  unsigned parts = 1;
};

Grouping grouping_of(const Arrangement& arrangement, unsigned cluster_size);

struct Plan {
  std::vector<Role> roles;  // by block and thread
  unsigned teams = 0;
  unsigned lanes = 0;
  unsigned rounds = 0;
  unsigned span = 0;
  unsigned cluster_size = 1;
  unsigned stress_blocks = 0;
  unsigned launches = 0;
  unsigned further_launches = 0;  // at most, while the control has not failed

  unsigned instances() const { return teams * lanes * rounds; }
  unsigned test_blocks() const { return roles.size() / block_size; }
};

inline constexpr unsigned scratch_words = 1 << 16;

Plan make_plan(const Arrangement& arrangement, const Device& device, Level level, Random& random);

Encoding encoding_for(Api api);

// No one layout, delay or stress suits every litmus test and GPU, so each launch draws its own.
// What concerns the kernel's tests is left to the caller.
Arguments draw_parameters(const Arrangement& arrangement, const Plan& plan, const Device& device,
                          Random& random);

// From wider ranges.
Arguments draw_other_parameters(const Arrangement& arrangement, const Plan& plan,
                                const Device& device, Random& random);

// `launch` runs the test and its control alike, and says where all its launches have got to. The
// wrong stress can make a weak outcome a hundred times rarer, so an unconfirmed test gets others.
void launch_until_confirmed(const Arrangement& arrangement, const Plan& plan, const Device& device,
                            Random& random, const std::function<Progress(Arguments)>& launch);

}  // namespace cts::litmus
