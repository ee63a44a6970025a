#include "runner/tests/selection.hpp"

#include <algorithm>
#include <catch2/catch_session.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>
#include <filesystem>
#include <unordered_map>

#include "cts/text.hpp"
#include "cts/words.hpp"
#include "runner/options/tables.hpp"

namespace cts {
namespace {

const Catch::ITestCaseRegistry& registry() { return Catch::getRegistryHub().getTestCaseRegistry(); }

std::vector<Test> matching(const Catch::Config& config) {
  const Catch::TestSpec& filters = config.testSpec();
  for (const std::string& filter : filters.getInvalidSpecs()) {
    throw BadInput(concat("cannot understand the filter '", filter, "'"));
  }
  const std::vector<Catch::TestCaseHandle>& all = registry().getAllTestsSorted(config);
  std::set<const Catch::TestCaseHandle*> matched;
  for (const auto& match : filters.matchesByFilter(all, config)) {
    if (match.tests.empty()) {
      throw BadInput(concat("no test matches the filter ", match.name, " (see --list-tests)"));
    }
    matched.insert(match.tests.begin(), match.tests.end());
  }
  std::vector<Test> tests;
  for (const Catch::TestCaseHandle& test : all) {
    if (filters.hasFilters() ? matched.contains(&test) : !test.getTestCaseInfo().isHidden()) {
      tests.emplace_back(test);
    }
  }
  return tests;
}

// By Catch2's --shard-count, which takes runs of neighbours, and by the suite's --shard.
std::vector<Test> share_of(const std::vector<Test>& tests, const Catch::Config& config,
                           const Options& options) {
  const auto start_of = [&](std::size_t shard) {
    const std::size_t count = config.shardCount();
    return shard * (tests.size() / count) + std::min(shard, tests.size() % count);
  };
  std::vector<Test> share;
  for (std::size_t i = start_of(config.shardIndex()); i < start_of(config.shardIndex() + 1); ++i) {
    if (tests[i].shard_key() % options.shards + 1 == options.shard) share.push_back(tests[i]);
  }
  return share;
}

}  // namespace

std::set<std::string> Selection::names() const {
  std::set<std::string> names;
  for (const Test& test : share) names.insert(test.name());
  return names;
}

std::vector<Test> all_tests() {
  return {registry().getAllTests().begin(), registry().getAllTests().end()};
}

Selection select_by_filters(Catch::Session& session, const Options& options) {
  if (std::exchange(session.configData().filenamesAsTags, false)) {
    for (Catch::TestCaseInfo* test : registry().getAllInfos()) test->addFilenameTag();
  }
  const Catch::Config& config = session.config();
  Selection selection{config.getTestsOrTags(), {}, matching(config), {}};
  selection.share = share_of(selection.whole, config, options);
  selection.is_shard = options.shards > 1 || config.shardCount() > 1;
  const std::filesystem::path records = options.record_directory;
  std::error_code none;
  selection.is_whole_run = records.empty() || !exists(records / "manifest.json", none);
  if (!selection.is_whole_run) return selection;

  const auto selects = [&](const std::string& tag) {
    return std::ranges::any_of(selection.whole,
                               [&](const Test& test) { return test.has_tag(tag); });
  };
  for (const std::string& tag : options.required_tags) {
    if (selects(tag)) continue;
    throw BadInput(concat("no selected test has the required tag [", tag, "] (see --list-tags)"));
  }
  for (const std::string& topic : gate_table().topics) {
    const auto names_it = [&](const std::string& filter) {
      return contains(filter, '[' + topic + ']');
    };
    if (std::ranges::any_of(selection.filters, names_it) && selects(topic)) {
      selection.topics.push_back(topic);
    }
  }
  return selection;
}

// A filter for each would be matched against every test.
Selection select_by_names(const std::vector<std::string>& names) {
  std::unordered_map<std::string_view, Test> by_name;
  for (const Test& test : all_tests()) by_name.emplace(test.name(), test);
  Selection selection;
  for (const std::string& name : names) {
    if (!by_name.contains(name)) throw BadInput(concat("there is no test '", name, "'"));
    selection.share.push_back(by_name.at(name));
  }
  return selection;
}

}  // namespace cts
