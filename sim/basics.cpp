#include "basics.hpp"

#include <cxxabi.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace hipsim {
namespace {

std::atomic<const char*> limit_reached = nullptr;
static_assert(decltype(limit_reached)::is_always_lock_free);

}  // namespace

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

bool replace(std::string& text, std::string_view from, std::string_view to) {
  const std::size_t position = text.find(from);
  if (position == std::string::npos) return false;
  text.replace(position, from.size(), to);
  return true;
}

std::string demangle(std::string_view name) {
  std::string text(name);
  if (char* const plain = abi::__cxa_demangle(text.c_str(), nullptr, nullptr, nullptr)) {
    if (name.starts_with("_Z")) text = plain;
    std::free(plain);
  }
  return text;
}

void warn(std::string_view message) {
  std::fflush(stdout);
  std::fprintf(stderr, "hipsim: %.*s\n", static_cast<int>(message.size()), message.data());
}

bool is_limit(const std::exception& error) {
  return dynamic_cast<const Refusal*>(&error) == nullptr;
}

// For the program's handler of SIGABRT.
extern "C" [[gnu::visibility("default")]] const char* hipsim_limit_reached() {
  return limit_reached;
}

void stop(const std::exception& error) {
  // The error outlives the handler, since this call never returns.
  if (is_limit(error)) limit_reached = error.what();
  warn(error.what());
  // The limit covers core files; only the second call covers cores that are piped to a program.
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  prctl(PR_SET_DUMPABLE, 0);
  std::abort();
}

}  // namespace hipsim
