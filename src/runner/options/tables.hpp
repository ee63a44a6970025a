// The tables in scripts/lib/tables, which the scripts read too.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cts/embedded_file.hpp"

namespace cts {

// A row of options.json. A text that the row lacks is empty.
struct OptionRow {
  std::string name;
  std::string long_name;  // with its dashes
  std::string short_name;
  std::string value;  // how --help shows it; a switch has none
  std::string variable;
  std::string separator;  // between the variable's values, if the option is repeatable
  std::string pattern;
  std::optional<std::pair<long double, long double>> range;  // of a value that is a number
  std::string wanted;
  std::string help;
};

const std::vector<OptionRow>& option_table();

struct GateTable {
  std::vector<std::string> precedence;  // of one case's outcomes, the last of these stands for it
  int green, red, error;                // exit codes
  int cannot_test;                      // for git bisect
  std::vector<std::string> kinds_that_cannot_be_tested;
  std::vector<std::string> topics;
};

const GateTable& gate_table();

// The two files, as the build embeds them.
std::span<const EmbeddedFile> table_files();

}  // namespace cts
