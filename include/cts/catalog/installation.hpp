// Mistakes in a ROCm installation that would make a run test something else, or nothing.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cts {

// Whether this is HIP's runtime or hipRTC, by its file's name of another release than
// `hip_version`.
bool is_of_another_release(std::string_view file_name, std::string_view hip_version);

// HIP stops loading a fat binary at the first GPU that it has no code for. Says so, if that keeps
// the last of these GPUs from getting its code.
std::optional<std::string> reason_for_no_code(std::span<const std::string> gpu_targets,
                                              std::span<const std::string> built_targets);

}  // namespace cts
