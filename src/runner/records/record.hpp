// The JSON Lines file that a process appends to as it goes, so that no way of dying loses a result.
#pragma once

#include <string>

namespace cts {

// Every member throws BadInput if the file cannot be written.
class Record {
 public:
  // Starts the file `path`, or else a new one in `directory`. If both are empty, there is none.
  Record(std::string path, const std::string& directory);
  ~Record();
  Record(const Record&) = delete;
  Record& operator=(const Record&) = delete;

  [[nodiscard]] bool exists() const { return descriptor_ >= 0; }

  void append(std::string line);

 private:
  [[noreturn]] void give_up();

  std::string path_;
  int descriptor_ = -1;
  std::string failure_;
};

}  // namespace cts
