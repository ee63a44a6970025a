#include "cts/catalog/installation.hpp"

#include <algorithm>

#include "cts/catalog/targets.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

bool has_code_for(const std::string& gpu_target, std::span<const std::string> built_targets) {
  const std::string gpu = architecture_of(gpu_target);
  return std::ranges::any_of(built_targets, [&](const std::string& target) {
    const std::string built = architecture_of(target);
    return built == gpu || (built.ends_with("-generic") &&
                            target_for(built).generation == target_for(gpu).generation);
  });
}

}  // namespace

bool is_of_another_release(std::string_view file_name, std::string_view hip_version) {
  for (const std::string_view library : {"libamdhip64.so.", "libhiprtc.so."}) {
    if (!file_name.starts_with(library)) continue;
    // The patch number is a build's, and some packages keep only the major one.
    const std::string found = concat(file_name.substr(library.size()), '.');
    const std::size_t major_end = found.find('.') + 1;
    const std::size_t end = major_end == found.size() ? major_end : found.find('.', major_end) + 1;
    return !hip_version.starts_with(found.substr(0, end));
  }
  return false;
}

std::optional<std::string> reason_for_no_code(std::span<const std::string> gpu_targets,
                                              std::span<const std::string> built_targets) {
  const std::size_t chosen = gpu_targets.size() - 1;
  for (std::size_t index = 0; index < chosen; ++index) {
    const std::string& earlier = gpu_targets[index];
    if (earlier == gpu_targets.back() || has_code_for(earlier, built_targets)) continue;
    return concat("GPU ", index, " is a ", architecture_of(earlier),
                  ", for which this build has no code, and HIP then loads none on GPU ", chosen,
                  " either. Hide it with HIP_VISIBLE_DEVICES, or build for it too");
  }
  return std::nullopt;
}

}  // namespace cts
