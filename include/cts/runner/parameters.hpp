// What tells a case from the others of its test. Its name is rendered from these, and records and
// known issues have them by key, so that nothing needs to take a name apart.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cts/catalog/barriers.hpp"
#include "cts/catalog/functions.hpp"

namespace cts {

class Parameters {
 public:
  struct Entry {
    std::string key;
    std::string value;
  };

  // The function under test, and its type. These stay out of the name, as the test's name has them.
  Parameters& function(Api api);
  Parameters& function(const FenceInfo& fence);
  Parameters& function(const BarrierInfo& barrier);
  Parameters& type(Type type) { return add("type", info(type).name, ""); }

  // In the name as "key=value".
  Parameters& add(std::string_view key, std::string_view value);
  // In the name as `shown`, which may be empty.
  Parameters& add(std::string_view key, std::string_view value, std::string_view shown);
  // In the name as its value alone.
  Parameters& add_word(std::string_view key, std::string_view value) {
    return add(key, value, value);
  }
  // In the name as its key alone, and with the value "yes". Left out if it is off.
  Parameters& add_switch(std::string_view key, bool on) {
    return on ? add(key, "yes", key) : *this;
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  // Null if the case has no such parameter.
  [[nodiscard]] const std::string* find(std::string_view key) const;

 private:
  std::string name_;
  std::vector<Entry> entries_;
};

}  // namespace cts
