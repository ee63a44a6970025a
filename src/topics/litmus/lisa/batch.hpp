// Compiles LISA tests with the compiler under test.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <mutex>

#include "cts/gpu/kernel.hpp"
#include "program.hpp"

namespace cts::litmus::lisa {

// What one kernel runs.
struct Pair {
  Program test;
  std::optional<Program> control = {};
};

// The kernels of a list of tests, which are mostly asked for in order. Any thread may call it.
class Batches {
 public:
  // `pair_at` is called only for what is compiled.
  Batches(const Compiler& compiler, std::size_t count, std::function<Pair(std::size_t)> pair_at)
      : compiler_(compiler), count_(count), pair_at_(std::move(pair_at)) {}

  // With the context's repairs, if it has any. A kernel that does not exist has an obstacle.
  Kernel kernel(Context& context, std::size_t position);

 private:
  [[nodiscard]] DeviceSource source_of(std::span<const std::size_t> positions) const;
  [[nodiscard]] Reproducer reproducer_of_crash(std::size_t position,
                                               const std::string& message) const;
  void compile_from(std::size_t position);
  void compile(std::span<const std::size_t> positions);

  const Compiler& compiler_;
  std::size_t count_;
  std::function<Pair(std::size_t)> pair_at_;
  std::mutex mutex_;          // held while batches are compiled
  std::mutex results_mutex_;  // for the threads that compile them
  std::map<std::size_t, Kernel> kernels_;
  std::list<Module> modules_;
};

}  // namespace cts::litmus::lisa
