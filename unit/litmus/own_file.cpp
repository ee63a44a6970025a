#include "cts/runner/main.hpp"
#include "topics/litmus/lisa/run_lisa.hpp"
#include "unit/table_test.hpp"

namespace cts::litmus::lisa {
namespace {

const Scenario scenario{
    "The litmus test that --litmus names never ends in a state that its condition rules out, or "
    "that the memory model forbids.",
    "https://llvm.org/docs/AMDGPUMemoryModel.html"};

[[maybe_unused]] const auto registered = register_litmus_file = [](const std::string& path) {
  std::string name = "Litmus_File";
  register_test(name, "[atomics]", from_file(path));
  return name;
};

}  // namespace
}  // namespace cts::litmus::lisa
