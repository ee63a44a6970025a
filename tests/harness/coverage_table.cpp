// Prints the table of docs/coverage.md.
#include <iostream>
#include <map>

#include "cts/kernel_products.hpp"
#include "cts/operations.hpp"
#include "cts/release.hpp"

namespace cts {
namespace {

constexpr std::pair<std::string_view, Release> releases[] = {
    {"oldest ROCm", {.clang = {15, 0}, .hip = {5, 2}}},
    {"current ROCm", {.clang = {21, 1}, .hip = {6, 4}}},
    {"NVIDIA", {.clang = {22, 1}, .hip = {}, .cuda = true}},
};

void append(std::string& list, std::string_view item) {
  list.append(list.empty() ? "" : ", ").append(item);
}

// A row for each group of types that the same toolchains must have.
void print_rows(Api api) {
  std::map<std::string, std::string, std::greater<>> types_by_toolchains;
  for (std::size_t index = 0; index < type_table.size(); ++index) {
    const auto type = static_cast<Type>(index);
    if (!info(api).types.contains(type)) continue;
    std::string toolchains;
    for (const auto& [name, release] : releases) {
      if (!excuse_for_absence(plain_kernel(api, type), release)) append(toolchains, name);
    }
    append(types_by_toolchains[toolchains], info(type).name);
  }
  for (const auto& [toolchains, types] : types_by_toolchains) {
    std::cout << "| `" << info(api).name << "` | " << info(info(api).operation).name << " | "
              << types << " | " << (toolchains.empty() ? "none" : toolchains) << " |\n";
  }
}

}  // namespace
}  // namespace cts

int main() {
  std::cout << "| Function | Operation | Types | Required of |\n|---|---|---|---|\n";
  for (std::size_t api = 0; api < cts::api_count; ++api)
    cts::print_rows(static_cast<cts::Api>(api));
}
