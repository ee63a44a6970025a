#include "cts/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace cts {

void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(std::min(count, threads));
  // If a thread cannot be started, this policy leaves its share to get().
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async | std::launch::deferred, [&] {
      for (std::size_t i = next++; i < count; i = next++) work(i);
    });
  }
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace cts
