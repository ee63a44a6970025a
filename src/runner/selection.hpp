// The tests that the filters select.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace Catch {
class Session;
}

namespace cts {

struct Selection {
  std::vector<std::string> tests;
  std::optional<std::vector<std::string>> share;  // of this shard, if it is one
  bool in_run = false;   // the process is one of a run's, whose manifest says what is owed
  bool is_owed = false;  // or it is a run by itself, and owes its tests whole
  bool all_have_histograms = false;
};

// Throws BadInput for a filter or a --require that no test answers to.
Selection check_selection(Catch::Session& session);

// Makes these what selected_tests() gives.
void select_tests(const std::vector<std::string>& names);

}  // namespace cts
