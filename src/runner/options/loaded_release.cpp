#include "loaded_release.hpp"

#include <link.h>

#include <filesystem>

#include "cts/catalog/installation.hpp"
#include "cts/errors.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/toolchain.hpp"
#include "cts/text.hpp"

namespace cts {

// By their files: hiprtcVersion is the same in every release, and the runtime's needs a GPU.
void require_libraries_of_own_release(const Options& options) {
  if (options.allows_other_release) return;
  std::vector<std::string> libraries;
  const auto keep = [](dl_phdr_info* library, std::size_t /*size*/, void* kept) {
    static_cast<std::vector<std::string>*>(kept)->emplace_back(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(keep, &libraries);
  for (const std::string& library : libraries) {
    std::error_code not_a_file;
    const std::filesystem::path file = std::filesystem::canonical(library, not_a_file);
    if (is_of_another_release(file.filename().string(), build_toolchain().hip_version)) {
      throw BadInput(concat("the suite was built with HIP ", build_toolchain().hip_version,
                            ", but loaded ", file.string(),
                            ". Correct LD_LIBRARY_PATH, or pass --allow-other-release"));
    }
  }
}

}  // namespace cts
