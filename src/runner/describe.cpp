#include "describe.hpp"

#include <algorithm>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/internal/catch_test_case_registry_impl.hpp>
#include <catch2/internal/catch_textflow.hpp>
#include <iostream>

#include "cts/runner/errors.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/run_case.hpp"
#include "cts/runner/scenario.hpp"
#include "cts/text.hpp"
#include "selection.hpp"

namespace cts {
namespace {

std::vector<Parameters> noted;

void print_field(std::string_view label, const std::string& text) {
  constexpr std::size_t label_width = 12;
  constexpr std::size_t text_width = 88;
  Catch::TextFlow::Column column(text);
  column.width(text_width);
  for (const std::string& line : column) {
    std::cout << "  " << label << std::string(label_width - label.size(), ' ') << line << '\n';
    label = {};
  }
}

// Each key with its values, both in the order in which the cases first have them.
std::string axes_of(const std::vector<Parameters>& cases) {
  std::vector<std::pair<std::string, std::vector<std::string>>> axes;
  for (const Parameters& parameters : cases) {
    for (const auto& [key, value] : parameters.entries()) {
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

void print_test(const Catch::TestCaseInfo& test) {
  const std::string_view file = test.lineInfo.file;
  const std::size_t unit = file.rfind("unit/");
  std::cout << test.name << '\n';
  print_field("source", concat(file.substr(unit == file.npos ? 0 : unit), ':', test.lineInfo.line));
  print_field("tags", test.tagsAsString());
  if (const auto entry = Scenario::by_file().find(file); entry != Scenario::by_file().end()) {
    print_field("purpose", std::string(entry->second->purpose));
    std::cout << "  specified   " << entry->second->specification << '\n';
  }
  print_field("axes", axes_of(noted));
  print_field("cases", concat(noted.size(), " at level ", name_of(options().level)));
  for (const Parameters& parameters : noted) std::cout << "    " << parameters.name() << '\n';
  std::cout << '\n';
}

}  // namespace

void note_case(const Parameters& parameters) {
  if (options().only_case.value_or(parameters.name()) == parameters.name()) {
    noted.push_back(parameters);
  }
}

void describe_tests(Catch::Session& session) {
  check_selection(session);
  bool found = false;
  for (const Catch::TestCaseHandle& test : Catch::getAllTestCasesSorted(session.config())) {
    if (!selected_tests().contains(test.getTestCaseInfo().name)) continue;
    noted.clear();
    test.invoke();
    if (options().only_case && noted.empty()) continue;
    print_test(test.getTestCaseInfo());
    found = true;
  }
  if (const auto& only_case = options().only_case; only_case && !found) {
    throw BadInput(concat("no selected test has a case named '", *only_case, "'"));
  }
}

}  // namespace cts
