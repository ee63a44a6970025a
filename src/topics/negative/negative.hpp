// Negative cases: calls in rtc_negative/ that hipRTC must diagnose, among calls that it must not.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cts/catalog/releases.hpp"
#include "cts/runner/case.hpp"

namespace cts::negative {

struct NegativeApi {
  std::string name;
  Parameters function = {};
  std::string family;                // its tag
  std::string macros;                // defines CALL, and whatever else its sources use
  std::vector<std::string> sources;  // in rtc_negative/, without ".hip"
  std::string required = "1";        // for #if: it is a failure if the toolchain lacks the API
  std::string absence = {};          // why its cases skip if the toolchain may lack it, and does
  bool is_fence = false;
  // Set if the compiler's word that it has the builtin is not enough.
  std::function<std::optional<std::string>(const Release&)> reason_for_absence = {};
};

// One for each function, fence and builtin barrier of the catalog.
const std::vector<NegativeApi>& negative_apis();

// Each of these lists the API's cases. They differ in the program that is compiled.

// Its own sources alone.
std::vector<Case> list_alone(const NegativeApi& api, const Setup& setup);

// The sources of its whole family.
std::vector<Case> list_in_family(const NegativeApi& api, const Setup& setup);

// The valid calls of every API, which must give machine code.
std::vector<Case> list_control(const NegativeApi& api, const Setup& setup);

}  // namespace cts::negative
