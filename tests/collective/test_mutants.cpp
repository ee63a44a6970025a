// Runs on hipsim: wrong kernels have to fail the cases of the standard level.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <fstream>
#include <set>

#include "mutants.hpp"
#include "tests/gpu/on_device.hpp"
#include "topics/collective/launch.hpp"

namespace cts::collective {
namespace {

void* barriers_on_device() {
  void* address = nullptr;
  check(hipGetSymbolAddress(&address, barriers_symbol()), "hipGetSymbolAddress");
  return address;
}

void leave_out(unsigned line) {
  const Barriers barriers{.left_out = line};
  check(hipMemcpy(barriers_on_device(), &barriers, sizeof barriers, hipMemcpyHostToDevice),
        "hipMemcpy");
}

std::set<unsigned> lines_reached() {
  Barriers barriers;
  check(hipMemcpy(&barriers, barriers_on_device(), sizeof barriers, hipMemcpyDeviceToHost),
        "hipMemcpy");
  std::set<unsigned> lines;
  for (unsigned line = 0; line < std::size(barriers.reached); ++line) {
    if (barriers.reached[line] != 0) lines.insert(line);
  }
  return lines;
}

std::set<unsigned> lines_with_a_barrier() {
  std::ifstream source(WORKLOADS_SOURCE);
  std::set<unsigned> lines;
  std::string text;
  for (unsigned line = 1; std::getline(source, text); ++line) {
    if (text.find("__syncthreads") != std::string::npos) lines.insert(line);
  }
  return lines;
}

Kernel kernel_of(Workload workload, Type type) {
  return test_gpu().kernel(kernel_id(workload, type));
}

bool passes(Workload workload, Type type, Level level, const Kernel& kernel) {
  std::uint64_t seed = 0;
  return std::ranges::all_of(cases_of(workload, type, level), [&](const Case& each) {
    const Plan plan = make_plan(workload, type, extents_of(each, test_gpu().device()), ++seed);
    return launch_and_judge(test_gpu(), plan, kernel).status == Outcome::Status::pass;
  });
}

TEST_CASE("Each kernel fails without any one of its barriers") {
  std::set<unsigned> tried;
  for (const auto& [workload, type] : all_subjects()) {
    const Kernel kernel = kernel_of(workload, type);
    INFO(info_of(workload).name << " on " << info(type).name);
    leave_out(0);
    REQUIRE(passes(workload, type, Level::quick, kernel));
    for (const unsigned line : lines_reached()) {
      INFO("without the barrier in line " << line);
      leave_out(line);
      CHECK_FALSE(passes(workload, type, Level::standard, kernel));
      tried.insert(line);
    }
  }
  CHECK_FALSE(tried.empty());
  CHECK(tried == lines_with_a_barrier());
}

TEST_CASE("A scan or reduction fails if it adds instead of taking the minimum, and the reverse") {
  leave_out(0);
  for (const auto& [minimum, sum] : {std::pair(Workload::scan_min, Workload::scan_add),
                                     std::pair(Workload::reduce_min, Workload::reduce_add)}) {
    for (const Type type : {Type::i32, Type::i64, Type::u64}) {
      CHECK_FALSE(passes(minimum, type, Level::quick, kernel_of(sum, type)));
      CHECK_FALSE(passes(sum, type, Level::quick, kernel_of(minimum, type)));
    }
  }
}

TEST_CASE("A minimum of the wrong signedness fails") {
  leave_out(0);
  for (const Workload workload : {Workload::scan_min, Workload::reduce_min}) {
    CHECK_FALSE(passes(workload, Type::i64, Level::quick, kernel_of(workload, Type::u64)));
    CHECK_FALSE(passes(workload, Type::u64, Level::quick, kernel_of(workload, Type::i64)));
  }
}

}  // namespace
}  // namespace cts::collective
