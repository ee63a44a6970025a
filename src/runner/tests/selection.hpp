// The tests that a process has.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "runner/tests/test.hpp"

namespace Catch {
class Session;
}

namespace cts {

struct Selection {
  std::vector<std::string> filters;
  std::vector<std::string> topics;  // that the filters ask for by name
  std::vector<Test> whole;          // all that the filters select
  std::vector<Test> share;          // those of them that are in this shard
  bool is_shard = false;
  // Or the process is one of a run's, whose manifest says which tests must end.
  bool is_whole_run = false;

  [[nodiscard]] std::set<std::string> names() const;  // of the share
};

std::vector<Test> all_tests();

// Both throw BadInput for a filter, a name or a --require that no test answers to.
Selection select_by_filters(Catch::Session& session, const Options& options);
Selection select_by_names(const std::vector<std::string>& names);

}  // namespace cts
