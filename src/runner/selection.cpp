#include "selection.hpp"

#include <unistd.h>

#include <algorithm>
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/internal/catch_sharding.hpp>
#include <catch2/internal/catch_test_case_registry_impl.hpp>
#include <filesystem>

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

void check_required_tags(const Tests& tests) {
  for (const std::string& tag : options().required_tags) {
    const auto has_it = [&](const auto* test) { return has_tag(*test, tag); };
    if (std::ranges::none_of(tests, has_it)) {
      throw BadInput(concat("no selected test has the required tag [", tag, "] (see --list-tags)"));
    }
  }
}

// By the suite's --shard, and by Catch2's --shard-count.
std::optional<std::vector<std::string>> share_of(const std::vector<std::string>& tests,
                                                 const Catch::Config& config) {
  if (options().shards == 1 && config.shardCount() == 1) return std::nullopt;
  std::vector<std::string> share =
      Catch::createShard(tests, config.shardCount(), config.shardIndex());
  std::erase_if(share, [](const std::string& test) { return !is_in_shard(test, options()); });
  return share;
}

}  // namespace

const std::set<std::string>& selected_tests() { return selected_names; }

void select_tests(const std::vector<std::string>& names) {
  selected_names = {names.begin(), names.end()};
}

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

  Selection selection;
  for (const auto& test : all) {
    const std::string& name = test.getTestCaseInfo().name;
    if (selected_names.contains(name)) selection.tests.push_back(name);
  }
  selection.share = share_of(selection.tests, config);
  const std::filesystem::path records = options().record_directory;
  selection.in_run = !records.empty() && access((records / "manifest.json").c_str(), F_OK) == 0;
  selection.is_owed = has_all_tags && !selection.in_run && !options().only_case;
  if (has_all_tags && !selection.in_run) check_required_tags(tests);
  const auto has_histograms = [](const auto* test) { return has_tag(*test, "memorder"); };
  selection.all_have_histograms = std::ranges::all_of(tests, has_histograms);
  return selection;
}

}  // namespace cts
