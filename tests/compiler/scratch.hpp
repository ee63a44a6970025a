// A folder that lasts as long as a test.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

namespace cts {

struct Scratch {
  std::string path = std::filesystem::temp_directory_path() / "cts-test-XXXXXX";

  Scratch() {
    if (mkdtemp(path.data()) == nullptr) std::abort();
  }
  ~Scratch() {
    std::error_code harmless;
    std::filesystem::remove_all(path, harmless);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
};

}  // namespace cts
