// A file that the build copied into the executable, so that it works wherever it is moved.
#pragma once

#include <string_view>

namespace cts {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

}  // namespace cts
