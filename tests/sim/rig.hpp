// Runs single instructions, given as text, on a few waves. It needs no kernel and no HIP.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "machine/program.hpp"

namespace hipsim {

enum class Place { device, lds, host, peer };

// Waves 0 and 1 share a block, 2 is in another, and 3 on another device.
constexpr unsigned same_block = 1;
constexpr unsigned other_block = 2;
constexpr unsigned other_device = 3;

// Instructions find their address in v[2:3], their data in v[4:5], a second operand in v[6:7] (and
// both, at 32 bits, in v[8:9]), and leave their result in v[0:1].
struct Issue {
  std::string text;
  u64 data = 0;
  u64 second = 0;
  unsigned wave = 0;
  u64 lanes = 1;
  // From the cell, in bytes.
  u64 offset = 0;
};

class Rig {
 public:
  Rig();

  // Null makes the machine sound.
  void install(const Fault* fault);
  // Chooses where the cell is, fills its 8 bytes, and has the fault forget the past.
  void start(Place place, u64 value);
  u64 cell() const;
  void host_stores(u64 value);

  // Sets the registers, so that a test can change them before `execute`.
  Wave& prepare(const Issue& issue);
  // Returns the first active lane's result.
  u64 execute(const Issue& issue);
  u64 run(const Issue& issue);
  void wait(u64 instructions);

  Hardware hardware;
  std::array<Block, 3> blocks;
  std::array<Wave, 4> waves;

 private:
  std::array<Region*, 4> regions_{};
  u64 address_ = 0;
  std::byte* bytes_ = nullptr;
  Instruction instruction_{0, 8, nullptr};
  std::map<std::string, Action> actions_;
};

using Values = std::vector<u64>;
using Scenario = std::function<Values(Rig&)>;

// What a scenario gives on a sound machine, and what it gives under the fault, one time in so many.
struct Trial {
  std::string fault;
  Scenario scenario;
  Values sound;
  // Empty where the fault must change nothing.
  Values wrong{};
  u64 one_in = 1;
};

// Gives the cell after these instructions, and the last one's result if it has one.
Scenario after(Place place, u64 cell, const std::vector<Issue>& issues);

std::vector<Trial> value_trials();
std::vector<Trial> wave_trials();

}  // namespace hipsim
