// The text of a reproducer's .hip file.
#pragma once

#include <string>

#include "cts/reproducer/reproducer.hpp"
#include "cts/runner/verdict.hpp"

namespace cts {

// The heading, the declarations that stand for HIP's headers, and the topic's source.
std::string source_file(const Reproducer& reproducer, const CaseResult& failure,
                        const Toolchain& used);

bool is_in_name(char letter);

// As a whole name, and not as part of a longer one.
bool uses(std::string_view text, std::string_view name);

// It is then CUDA, which always has its headers.
bool launches_on_cuda(const Reproducer& reproducer);

}  // namespace cts
