#include <sys/resource.h>

#include <catch2/catch_test_macros.hpp>
#include <csignal>

#include "cts/cache.hpp"
#include "cts/errors.hpp"
#include "scratch.hpp"

namespace cts {
namespace {

TEST_CASE("A write that fails leaves nothing in the cache") {
  const Scratch scratch;
  Cache cache(scratch.path, "the setting");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{100, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  bool gave_up = false;
  try {
    cache.add(std::string(200, 'x'), ".co");
  } catch (const MachineError&) {
    gave_up = true;
  }
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  CHECK(gave_up);
  CHECK(std::filesystem::is_empty(scratch.path));
}

}  // namespace
}  // namespace cts
