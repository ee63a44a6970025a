#include "runner/tests/describe.hpp"

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cts/runner/scenario.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts {
namespace {

void print_field(std::string label, const std::string& text) {
  constexpr std::size_t label_width = 12;
  constexpr std::size_t text_width = 88;
  for (std::string_view rest : split(text, "\n")) {
    while (!rest.empty()) {
      const std::size_t end = rest.size() > text_width ? rest.rfind(' ', text_width) : rest.npos;
      label.resize(label_width, ' ');
      std::cout << "  " << std::exchange(label, {}) << rest.substr(0, end) << '\n';
      rest.remove_prefix(end == rest.npos ? rest.size() : end + 1);
    }
  }
}

// Each key with its values, both in the order in which the cases first have them.
std::string axes_of(const std::vector<Case>& cases) {
  std::vector<std::pair<std::string, std::vector<std::string>>> axes;
  for (const Case& each : cases) {
    for (const auto& [key, value] : each.parameters.entries()) {
      auto axis =
          std::ranges::find_if(axes, [&key = key](const auto& one) { return one.first == key; });
      if (axis == axes.end()) axis = axes.insert(axis, {key, {}});
      if (std::ranges::count(axis->second, value) == 0) axis->second.push_back(value);
    }
  }
  constexpr std::size_t most_values = 12;
  std::string text;
  for (const auto& [key, values] : axes) {
    text += concat(text.empty() ? "" : "\n", key, ": ");
    if (values.size() > most_values) {
      text += concat(values.size(), " values");
      continue;
    }
    for (const std::string& value : values) text += (&value == values.data() ? "" : ", ") + value;
  }
  return text;
}

void print_test(const Test& test, const std::vector<Case>& cases, Level level) {
  const Catch::SourceLineInfo& place = test.info().lineInfo;
  std::cout << test.name() << '\n';
  print_field("source", concat(test.source(), ':', place.line));
  print_field("tags", test.info().tagsAsString());
  if (const auto entry = Scenario::by_file().find(place.file); entry != Scenario::by_file().end()) {
    print_field("purpose", std::string(entry->second->purpose));
    print_field("specified", std::string(entry->second->specification));
  }
  print_field("parameters", axes_of(cases));
  print_field("cases", concat(cases.size(), " at level ", name_of(level)));
  for (const Case& each : cases) std::cout << "    " << each.parameters.name() << '\n';
  std::cout << '\n';
}

}  // namespace

void describe_tests(const Selection& selection, const Setup& setup) {
  const std::optional<std::string>& only_case = setup.options.only_case;
  Setup with_one_seed = setup;
  with_one_seed.iterations = {};
  bool found = false;
  for (const Test& test : selection.share) {
    const std::vector<Case> cases = test.cases(with_one_seed);
    if (only_case && cases.empty()) continue;
    print_test(test, cases, setup.options.level);
    found = true;
  }
  if (only_case && !found) {
    throw BadInput(concat("no selected test has a case named '", *only_case, "'"));
  }
}

void list_tests_as_json() {
  nlohmann::json tests = nlohmann::json::array();
  for (const Test& test : all_tests()) {
    std::vector<std::string> tags;
    for (const Catch::Tag& tag : test.info().tags) tags.emplace_back(tag.original);
    tests.push_back({{"full_name", test.name()},
                     {"tags", tags},
                     {"source", test.source()},
                     {"shard_key", test.shard_key()}});
  }
  std::cout << tests << '\n';
}

}  // namespace cts
