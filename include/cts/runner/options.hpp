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

// One call of a compiler may take so many times --deadline, since it serves many cases.
inline constexpr double deadlines_for_a_compiler = 5;

struct Options {
  Level level = Level::standard;
  int device_index = 0;
  unsigned iterations = 1;
  unsigned iterations_if_costly = 1;  // fewer only at level full, and without -I
  unsigned threads = 0;               // 0: as many as help
  std::uint64_t seed = 1;
  double deadline_seconds = 120;  // 0: none
  std::optional<std::string> only_case;
  std::string litmus_file;  // empty: none
  bool project_known_issues = true;
  std::vector<std::string> known_issue_files;
  std::vector<std::string> required_tags;  // without brackets
  std::string record_directory;            // empty: no record
  bool fixed_is_failure = false;
  bool allows_other_release = false;
  std::string compiler;  // empty: the build's
  std::string compiler_flags;
  std::vector<std::string> targets;  // of the lowering checks; empty: the device's or the build's
  std::string reproducer_directory;  // empty: no reproducers
  unsigned shard = 1;                // counted from 1
  unsigned shards = 1;
  // The GPUs that ctest gave this process, in ascending order; none if --device-index overrules it.
  std::vector<int> allotted_gpus;
  enum class Action { run, describe, list_gpus, list_json, work, judge };
  Action action = Action::run;
  bool needs_driver = false;  // scripts/run-tests, for --device-index all or --duration

  [[nodiscard]] bool selects_case(const std::string& name) const {
    return !only_case || *only_case == name;
  }

  // The kernels are then compiled at run time, and those in the executable are not used.
  [[nodiscard]] bool replaces_kernels() const {
    return !compiler.empty() || !compiler_flags.empty();
  }
};

}  // namespace cts
