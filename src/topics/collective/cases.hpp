// Atomics as programs use them: workloads of whole blocks, each against a host reference.
#pragma once

#include <string>
#include <vector>

#include "cts/abi/collective.hpp"
#include "cts/runner/case.hpp"

namespace cts::collective {

struct WorkloadInfo {
  std::string_view name;
  std::string_view tags;  // of the functions and scopes that it uses, besides [workgroup]
};

const WorkloadInfo& info_of(Workload workload);

// One kernel, and one test.
struct Subject {
  Workload workload;
  Type type;
};

std::vector<Subject> all_subjects();

enum class Block { partial_wave, several_waves, largest, one_wave, under_a_wave };
enum class Grid { three_blocks, fills_device };

struct Case {
  Workload workload;
  Type type;
  Block block = Block::partial_wave;
  Grid grid = Grid::three_blocks;
  unsigned dimensions = 1;
};

// "block=partial-wave dimensions=1 grid=three-blocks"
Parameters parameters_of(const Case& test_case);

std::vector<Case> cases_of(Workload workload, Type type, Level level);

// Those cases, as the runner takes them.
std::vector<cts::Case> list_cases(Subject subject, const Setup& setup);

}  // namespace cts::collective
