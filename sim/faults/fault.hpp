// Ways to make the machine wrong on purpose, to see whether a test notices.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace hipsim {

struct AtomicEvent;
struct AtomicIssue;
struct Block;
struct Hardware;
struct Syntax;
struct TransferEvent;

// Most faults have one hook. Whoever calls a hook counts what it changed in `fault_changes`.
struct Fault {
  std::string_view name;
  std::string_view description;
  // Changes one lane's atomic.
  void (*atomic)(AtomicEvent&) = nullptr;
  // Changes which lanes an atomic instruction has, and their addresses.
  void (*issue)(AtomicIssue&) = nullptr;
  // Changes one lane's load or store, other than of scratch. It counts its changes itself.
  void (*transfer)(TransferEvent&) = nullptr;
  // Changes an instruction that only computes, before it is decoded. Says whether it did.
  bool (*rewrite)(Syntax&) = nullptr;
  // Whether a barrier opens although waves have yet to reach it.
  bool (*opens_barrier)(const Block&, Hardware&) = nullptr;
  // Runs when a kernel is launched, and when one ends.
  void (*kernel_boundary)(Hardware&) = nullptr;
};

// The families, each in a file of its name.
std::span<const Fault> update_faults();
std::span<const Fault> race_faults();
std::span<const Fault> integer_faults();
std::span<const Fault> compare_faults();
std::span<const Fault> float_faults();
std::span<const Fault> lane_faults();
std::span<const Fault> access_faults();
std::span<const Fault> order_faults();

std::vector<const Fault*> faults();

// Refuses an unknown name.
const Fault& find_fault(std::string_view name);

}  // namespace hipsim
