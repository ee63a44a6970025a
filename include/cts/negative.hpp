// Negative cases: calls in rtc_negative/ that hipRTC must diagnose, among calls that it must not.
#pragma once

#include <string>
#include <vector>

namespace cts {

struct NegativeApi {
  std::string name;
  std::string family;                // "builtin", "scoped" or "wrapper"
  std::string program;               // APIs with the same one are compiled together
  std::string macros;                // defines CALL, and whatever else its sources use
  std::vector<std::string> sources;  // in rtc_negative/, without ".hip"
  std::string condition = "1";       // for #if: the toolchain has the API, or ought to
  std::string absence = {};          // why its cases skip otherwise
};

const std::vector<NegativeApi>& negative_apis();

// Calls run_case() for each of the API's cases.
void run_negative_cases(const NegativeApi& api);

}  // namespace cts
