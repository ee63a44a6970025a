// Fills the folder of one cause, and tries what it wrote.
#pragma once

#include <filesystem>

#include "cts/reproducer/write.hpp"

namespace cts {

struct Attempt {
  std::string_view status = "not-written";
  std::string line = {};  // for the console
};

Attempt fill_folder(const std::filesystem::path& folder, const CaseResult& failure,
                    const Setup& setup, RealKernel real_kernel);

}  // namespace cts
