// What the command line asked for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cts {

enum class Level { quick, standard, full };

std::string_view name_of(Level level);

struct Options {
  Level level = Level::standard;
  int device_index = 0;
  unsigned iterations = 1;
  std::uint64_t seed = 1;
  double deadline_seconds = 120;  // 0: none
  std::optional<std::string> only_case;
  bool project_known_issues = true;
  std::vector<std::string> known_issue_files;
  std::vector<std::string> required_tags;  // without brackets
  std::string record_directory;            // empty: no record
  bool fixed_is_failure = false;
  bool allows_other_release = false;
  std::string compiler;              // for the lowering checks; empty: the build's
  std::vector<std::string> targets;  // for them too; empty: the device's, or else the build's
  unsigned shard = 1;                // counted from 1
  unsigned shards = 1;
  // The GPUs that ctest gave this process, in ascending order; none if --device-index overrules it.
  std::vector<int> allotted_gpus;
  bool lists_gpus = false;
  bool describes = false;
  bool serves = false;
  bool judges = false;
  bool hands_over = false;  // to scripts/run-tests, for --device-index all or --duration
};

const Options& options();

}  // namespace cts
