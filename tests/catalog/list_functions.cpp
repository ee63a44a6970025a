// Prints each function of the catalog with each of its types, and a tab between them.
#include <iostream>

#include "cts/catalog/functions.hpp"

int main() {
  for (const cts::ApiInfo& api : cts::api_table) {
    for (std::size_t type = 0; type < cts::type_table.size(); ++type) {
      if (!api.types.contains(static_cast<cts::Type>(type))) continue;
      std::cout << api.name << '\t' << cts::type_table[type].name << '\n';
    }
  }
}
