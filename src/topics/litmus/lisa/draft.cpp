#include "draft.hpp"

#include <algorithm>
#include <map>

#include "cts/text.hpp"

namespace cts::litmus::lisa {
namespace {

std::string table_of(std::vector<std::vector<std::string>> columns) {
  std::vector<std::string> rows;
  for (std::size_t thread = 0; thread < columns.size(); ++thread) {
    columns[thread].insert(columns[thread].begin(), concat('P', thread));
    rows.resize(std::max(rows.size(), columns[thread].size()));
  }
  for (std::vector<std::string>& column : columns) {
    column.resize(rows.size());
    const std::size_t width = std::ranges::max(column, {}, &std::string::size).size();
    for (std::size_t row = 0; row < rows.size(); ++row) {
      column[row].resize(width, ' ');
      rows[row] += concat(' ', column[row], &column == &columns.back() ? " ;\n" : " |");
    }
  }
  std::string text;
  for (const std::string& row : rows) text += row;
  return text;
}

std::string scope_tree(const std::vector<Seat>& seats) {
  std::map<bool, std::map<unsigned, std::map<unsigned, std::string>>> gpus;
  for (std::size_t thread = 0; thread < seats.size(); ++thread) {
    const Seat& seat = seats[thread];
    gpus[seat.is_outside][seat.block][seat.wave] += concat(" P", thread);
  }
  std::string text = "(system";
  for (const auto& [gpu, blocks] : gpus) {
    text += " (agent";
    for (const auto& [block, waves] : blocks) {
      text += " (workgroup";
      for (const auto& [wave, threads] : waves) text += concat(" (wavefront", threads, ')');
      text += ')';
    }
    text += ')';
  }
  return text + ')';
}

}  // namespace

std::string Draft::text() const {
  std::string text = concat("LISA ", name, "\n{");
  for (const std::string& value : initial_values) text += concat(' ', value, ';');
  text += concat(" }\n", table_of(threads), "scopes: ", scope_tree(seats));
  for (const std::string& location : shared) {
    text += concat(&location == &shared.front() ? "\nregions: " : ", ", location, ":shared");
  }
  text += "\nlocations [";
  for (const std::string& place : observed)
    text += place + (&place == &observed.back() ? "" : "; ");
  return concat(text, "]\n", condition, condition.empty() ? "" : "\n");
}

}  // namespace cts::litmus::lisa
