// hipsim's options, and how the launcher hands them to the preloaded library.
#pragma once

#include <span>
#include <string>

#include "basics.hpp"
#include "target.hpp"

namespace hipsim {

struct Fault;

struct Settings {
  Target target{"gfx90a"};
  // AMD's HIP runtime and ROCr, instead of hipsim's own.
  bool rocm_runtime = false;
  int devices = 1;
  // Of each device. They decide how many blocks of a launch run at once.
  int compute_units = 2;
  // Of each device. Streams that share one run one after another.
  u64 hardware_queues = 4;
  // Or a request for fine-grained device memory gets coarse-grained memory, and no error.
  bool has_fine_grained_pool = true;
  u64 seed = 1;
  bool weak_memory = false;
  // Whether to report stale loads, and races in LDS.
  bool explain = false;
  const Fault* fault = nullptr;
  // A kernel that runs this many wave instructions without a wave ending is taken to be endless.
  u64 max_instructions = 200'000'000;
  bool stats = false;
};

// Checks the options, and puts each in an environment variable: --arch in HIPSIM_ARCH, and so on.
void export_settings(std::span<const std::string> arguments);

Settings import_settings();

}  // namespace hipsim
