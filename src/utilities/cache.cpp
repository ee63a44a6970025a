#include "cts/cache.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

#include "cts/errors.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string home() {
  if (std::string path = variable("HOME"); !path.empty()) return path;
  passwd user{};
  passwd* found = nullptr;
  char strings[4096];
  getpwuid_r(getuid(), &user, strings, sizeof strings, &found);
  return found == nullptr ? "" : user.pw_dir;
}

std::filesystem::path tools_directory() {
  if (std::string path = variable("CTS_TOOLS_DIR"); !path.empty()) return path;
  const std::string caches = variable("XDG_CACHE_HOME");
  return (caches.empty() ? home() + "/.cache" : caches) + "/hip-atomics-cts";
}

}  // namespace

std::string cache_folder(std::string_view kind, const std::string& key) {
  return std::filesystem::absolute(tools_directory()) / kind / key;
}

// FNV-1a of 128 bits. It has to notice accidents, not attacks.
std::string digest_of(std::string_view text) {
  using Wide = unsigned __int128;
  constexpr Wide prime = (Wide{1} << 88) + 0x13b;
  Wide hash = (Wide{0x6c62272e07bb0142} << 64) + 0x62b821756295c58d;
  for (const unsigned char byte : text) hash = (hash ^ byte) * prime;
  return concat(std::hex, static_cast<std::uint64_t>(hash >> 64), static_cast<std::uint64_t>(hash));
}

Cache::~Cache() {
  if (lock_ >= 0) close(lock_);
}

void Cache::lock() {
  create_folder();
  lock_ = open(path_of("lock").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (lock_ < 0) give_up(errno);
  // The lock only saves work, so a file system without locks will do.
  while (flock(lock_, LOCK_EX) != 0 && errno == EINTR) continue;
}

std::string Cache::add(std::string_view contents, std::string_view extension) {
  create_folder();
  std::string name = concat(digest_of(contents), extension);
  const std::string partial = path_of(concat(name, '.', getpid(), '-', std::this_thread::get_id()));
  std::ofstream file(partial, std::ios::binary);
  file << contents;
  file.close();
  if (!file || std::rename(partial.c_str(), path_of(name).c_str()) != 0) {
    const int error = errno;
    unlink(partial.c_str());
    give_up(error);
  }
  return name;
}

std::optional<std::string> Cache::read(const std::string& name) const {
  std::string contents = concat(std::ifstream(path_of(name), std::ios::binary).rdbuf());
  if (!name.starts_with(digest_of(contents) + '.')) return std::nullopt;
  return contents;
}

std::vector<std::string> Cache::read_all(std::string_view extension) const {
  std::vector<std::string> all;
  std::error_code no_folder;
  for (const auto& file : std::filesystem::directory_iterator(folder_, no_folder)) {
    if (file.path().extension() != extension) continue;
    if (auto contents = read(file.path().filename())) all.push_back(std::move(*contents));
  }
  return all;
}

void Cache::create_folder() const {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) give_up(error.value());
}

void Cache::give_up(int error) const {
  throw MachineError(concat("cannot write the cache ", folder_, ": ",
                            std::generic_category().message(error), ". Set ", setting_,
                            " to a directory that can be written"));
}

}  // namespace cts
