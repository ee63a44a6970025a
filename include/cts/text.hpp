// Text building; the oldest supported standard library has no std::format.
#pragma once

#include <sstream>
#include <string>

namespace cts {

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

}  // namespace cts
