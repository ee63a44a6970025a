#include "runner/records/record.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <random>

#include "cts/errors.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

// Sorts by starting time. The random part keeps machines that share a directory apart.
std::string unique_name() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return concat(std::chrono::duration_cast<std::chrono::microseconds>(now).count(), '-', getpid(),
                '-', std::hex, std::random_device()(), ".jsonl");
}

}  // namespace

Record::Record(std::string path, const std::string& directory) : path_(std::move(path)) {
  if (path_.empty()) {
    if (directory.empty()) return;
    std::error_code error;
    std::filesystem::create_directories(directory, error);
    if (error) {
      throw BadInput(
          concat("cannot create the record directory ", directory, ": ", error.message()));
    }
    path_ = concat(directory, '/', unique_name());
  }
  descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) give_up();
}

Record::~Record() {
  if (exists()) close(descriptor_);
}

void Record::append(std::string line) {
  if (!exists()) return;
  // Only the last line may be half of one.
  if (!failure_.empty()) throw BadInput(failure_);
  line += '\n';
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t written = write(descriptor_, rest.data(), rest.size());
    if (written < 0) give_up();
    rest.remove_prefix(written);
  }
}

void Record::give_up() {
  failure_ = concat("cannot write the record ", path_, ": ", std::strerror(errno));
  throw BadInput(failure_);
}

}  // namespace cts
