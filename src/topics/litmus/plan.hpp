// Who plays which instance, and how each launch is paced. Pure host code.
#pragma once

#include <vector>

#include "cases.hpp"
#include "cts/abi/litmus.hpp"
#include "cts/catalog/device.hpp"
#include "cts/random.hpp"

namespace cts::litmus {

struct Plan {
  std::vector<Role> roles;  // by block and thread
  unsigned teams = 0;
  unsigned lanes = 0;
  unsigned rounds = 0;
  unsigned span = 0;
  unsigned cluster_size = 1;
  unsigned stress_blocks = 0;
  unsigned launches = 0;

  unsigned instances() const { return teams * lanes * rounds; }
  unsigned test_blocks() const { return roles.size() / block_size; }
};

inline constexpr unsigned scratch_words = 1 << 16;

Plan make_plan(const Case& test_case, const Device& device, Level level, Random& random);

Encoding encoding_for(Api api);

// No one layout, delay or stress suits every litmus test and GPU, so each launch draws its own.
Arguments draw_parameters(const Case& test_case, const Plan& plan, const Device& device,
                          Random& random);

}  // namespace cts::litmus
