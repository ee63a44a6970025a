#include "selection.hpp"

#include <algorithm>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/internal/catch_test_case_registry_impl.hpp>

#include "cts/runner/errors.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/run_case.hpp"
#include "cts/text.hpp"
#include "shard.hpp"
#include "tags.hpp"

namespace cts {
namespace {

using Handles = std::vector<Catch::TestCaseHandle>;
using Tests = std::vector<const Catch::TestCaseInfo*>;

std::set<std::string> selected_names;

Tests selected(const Handles& all, const Catch::Config& config, bool strictly) {
  Tests tests;
  if (!config.testSpec().hasFilters()) {
    for (const auto& test : all) {
      if (!test.getTestCaseInfo().isHidden()) tests.push_back(&test.getTestCaseInfo());
    }
  }
  for (const auto& match : config.testSpec().matchesByFilter(all, config)) {
    if (strictly && match.tests.empty()) {
      throw BadInput(concat("no test matches the filter ", match.name, " (see --list-tests)"));
    }
    for (const auto* test : match.tests) tests.push_back(&test->getTestCaseInfo());
  }
  return tests;
}

void check_required_tags(const Handles& all) {
  for (const std::string& tag : options().required_tags) {
    const auto has_it = [&](const auto& test) { return has_tag(test.getTestCaseInfo(), tag); };
    if (std::ranges::none_of(all, has_it)) {
      throw BadInput(concat("no test has the required tag [", tag, "] (see --list-tags)"));
    }
  }
}

}  // namespace

const std::set<std::string>& selected_tests() { return selected_names; }

Selection check_selection(Catch::Session& session) {
  const Catch::Config& config = session.config();
  const Handles& all = Catch::getAllTestCasesSorted(config);
  for (const std::string& filter : config.testSpec().getInvalidSpecs()) {
    throw BadInput(concat("cannot understand the filter '", filter, "'"));
  }
  // Under -#, tests get some of their tags only once the session runs.
  const bool has_all_tags = !session.configData().filenamesAsTags;
  const Tests tests = selected(all, config, has_all_tags);
  for (const auto* test : tests) selected_names.insert(test->name);
  if (has_all_tags) check_required_tags(all);
  const auto has_histograms = [](const auto* test) { return has_tag(*test, "memorder"); };
  const auto name = [](const auto* test) { return entry_name(test->name); };
  return {std::ranges::all_of(tests, has_histograms),
          std::ranges::adjacent_find(tests, std::not_equal_to(), name) != tests.end()};
}

}  // namespace cts
