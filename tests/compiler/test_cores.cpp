#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <fstream>
#include <map>

#include "cts/parallel.hpp"
#include "scratch.hpp"

namespace cts {
namespace {

double quota_with(const std::string& groups, std::map<std::string, std::string> files) {
  const Scratch root;
  files["../../../proc/self/cgroup"] = groups;
  for (const auto& [name, text] : files) {
    const auto path =
        std::filesystem::path(root.path + "/sys/fs/cgroup/" + name).lexically_normal();
    create_directories(path.parent_path());
    std::ofstream(path) << text << '\n';
  }
  return cores_in_quota(root.path);
}

TEST_CASE("A cgroup has the least quota of those above it") {
  CHECK(quota_with("0::/", {{"cpu.max", "250000 100000"}}) == 2.5);
  CHECK(quota_with("0::/job/step",
                   {{"job/cpu.max", "300000 100000"}, {"job/step/cpu.max", "max 100000"}}) == 3);
  CHECK(quota_with("0::/job/step", {{"job/step/cpu.max", "100000 100000"}}) == 1);
  CHECK(quota_with("5:cpuset:/\n4:cpu,cpuacct:/seen/from/outside",
                   {{"cpu,cpuacct/cpu.cfs_quota_us", "200000"},
                    {"cpu,cpuacct/cpu.cfs_period_us", "50000"}}) == 4);
  CHECK(std::isinf(quota_with(
      "4:cpu:/\n0::/", {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}})));
}

}  // namespace
}  // namespace cts
