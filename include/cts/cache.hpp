// A folder of files that are named after their contents, so that damage shows.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cts {

std::string digest_of(std::string_view text);

// Within CTS_TOOLS_DIR.
std::string cache_folder(std::string_view kind, const std::string& key);

class Cache {
 public:
  // `setting` is how the user can move it.
  Cache(std::string folder, const char* setting) : folder_(std::move(folder)), setting_(setting) {}
  ~Cache();
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;

  // Waits for any other holder of the lock, and keeps it for good. Throws MachineError.
  void lock();

  // Returns the file's name. It appears whole or not at all. Throws MachineError.
  std::string add(std::string_view contents, std::string_view extension);

  // Nothing if the file is missing or damaged.
  [[nodiscard]] std::optional<std::string> read(const std::string& name) const;

  // The contents of the intact files.
  [[nodiscard]] std::vector<std::string> read_all(std::string_view extension) const;

  [[nodiscard]] const std::string& folder() const { return folder_; }
  [[nodiscard]] std::string path_of(const std::string& name) const { return folder_ + '/' + name; }

 private:
  void create_folder() const;
  [[noreturn]] void give_up(int error) const;

  std::string folder_;
  const char* setting_;
  int lock_ = -1;
};

}  // namespace cts
