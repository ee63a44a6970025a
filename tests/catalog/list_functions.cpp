// Prints each function of the catalog with each of its types, and a tab between them. Given any
// argument, it prints the catalog's operations, types and scopes instead.
#include <iostream>

#include "cts/catalog/axes.hpp"
#include "cts/catalog/functions.hpp"

namespace {

void list_functions() {
  for (const cts::ApiInfo& api : cts::api_table) {
    for (std::size_t type = 0; type < cts::type_table.size(); ++type) {
      if (!api.types.contains(static_cast<cts::Type>(type))) continue;
      std::cout << api.name << '\t' << cts::type_table[type].name << '\n';
    }
  }
}

void list_axes() {
  for (const auto& each : cts::operations::table) std::cout << "operations\t" << each.code << '\n';
  for (const auto& each : cts::type_table) std::cout << "types\t" << each.name << '\n';
  for (const auto each : cts::all_scopes) std::cout << "scopes\t" << word_for(each) << '\n';
}

}  // namespace

int main(int argc, char** /*argv*/) { argc > 1 ? list_axes() : list_functions(); }
