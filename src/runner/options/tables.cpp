#include "runner/options/tables.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace cts {
namespace {

nlohmann::json table(std::string_view name) {
  return nlohmann::json::parse(std::ranges::find(table_files(), name, &EmbeddedFile::name)->text);
}

std::vector<OptionRow> read_options() {
  std::vector<OptionRow> rows;
  for (const nlohmann::json& row : table("options.json")) {
    const auto text = [&](const char* key) { return row.value(key, std::string()); };
    std::optional<std::pair<long double, long double>> range;
    if (row.contains("most")) range.emplace(row.at("least").get<double>(), row.at("most"));
    rows.push_back({text("name"), "--" + text("name"), text("short"), text("value"),
                    text("variable"), text("separator"), text("pattern"), range, text("wanted"),
                    text("help")});
  }
  return rows;
}

GateTable read_gate() {
  const nlohmann::json gate = table("gate.json");
  const nlohmann::json& codes = gate.at("exit_codes");
  const nlohmann::json& bisect = gate.at("bisect");
  return {gate.at("precedence"), codes.at("green"),        codes.at("red"),
          codes.at("error"),     bisect.at("cannot_test"), bisect.at("kinds_that_cannot_be_tested"),
          gate.at("topics")};
}

}  // namespace

const std::vector<OptionRow>& option_table() {
  static const std::vector<OptionRow> rows = read_options();
  return rows;
}

const GateTable& gate_table() {
  // Never destroyed: a case that calls exit() is reported after static destructors have begun.
  static const auto* const gate = new GateTable(read_gate());
  return *gate;
}

}  // namespace cts
