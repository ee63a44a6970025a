// Writes a JSON object, member by member.
#pragma once

#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

#include "known_issues.hpp"
#include "quoting.hpp"

namespace cts {

class JsonObject {
 public:
  JsonObject& raw(std::string_view key, std::string_view json) {
    members_.append(members_.empty() ? "{" : ",").append(json_string(key)).append(":").append(json);
    return *this;
  }
  JsonObject& text(std::string_view key, std::string_view value) {
    return raw(key, json_string(value));
  }
  JsonObject& count(std::string_view key, std::uint64_t value) {
    return raw(key, std::to_string(value));
  }
  JsonObject& flag(std::string_view key, bool value) { return raw(key, value ? "true" : "false"); }
  JsonObject& seconds(std::string_view key, double value, int decimals = 6) {
    char digits[32];
    const auto written =
        std::to_chars(digits, std::end(digits), value, std::chars_format::fixed, decimals);
    return raw(key, {digits, written.ptr});
  }
  // As text, because many readers keep only 53 bits of a number.
  JsonObject& seed(std::uint64_t value) { return text("seed", std::to_string(value)); }

  [[nodiscard]] std::string json() const { return members_.empty() ? "{}" : members_ + '}'; }

 private:
  std::string members_;
};

// What results keep of an entry.
inline JsonObject add_fields(JsonObject object, const KnownIssue& issue) {
  object.text("summary", issue.summary).text("evidence", issue.evidence);
  if (!issue.owner.empty()) object.text("owner", issue.owner);
  if (!issue.expires.empty()) object.text("expires", issue.expires);
  return object;
}

}  // namespace cts
