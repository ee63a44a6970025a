#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <vector>

#include "cts/catalog/installation.hpp"

namespace cts {
namespace {

TEST_CASE("A library's name says whether it is of the headers' release") {
  const auto [file, headers, is_other] = GENERATE(table<const char*, const char*, bool>({
      {"libamdhip64.so.7.2.70200", "7.2.53211", false},
      {"libamdhip64.so.5.2.21153-", "5.2.21153", false},
      {"libamdhip64.so.7", "7.16.0", false},
      {"libamdhip64.so.7.1.25403-abc", "7.16.0", true},
      {"libhiprtc.so.7.0.70002", "7.2.53211", true},
      {"libhiprtc.so.6", "7.2.53211", true},
      {"libhsa-runtime64.so.1.18.0", "7.2.53211", false},
  }));
  CAPTURE(file, headers);
  CHECK(is_of_another_release(file, headers) == is_other);
}

TEST_CASE("An earlier GPU without code is named, since it costs the chosen one its code") {
  using Targets = std::vector<std::string>;
  const auto reason = [](const Targets& gpus, const Targets& built) {
    return reason_for_no_code(gpus, built).value_or("");
  };
  CHECK(reason({"gfx1036", "gfx1100"}, {"gfx1100"}).starts_with("GPU 0 is a gfx1036"));
  CHECK_FALSE(reason({"gfx1036", "gfx1100"}, {"gfx11-generic"}).empty());
  CHECK(reason({"gfx1036", "gfx1100"}, {"gfx1100", "gfx1036"}).empty());
  CHECK(reason({"gfx1103", "gfx1100"}, {"gfx11-generic"}).empty());
  CHECK(reason({"gfx942:xnack-", "gfx942:xnack-"}, {"gfx942"}).empty());
  CHECK(reason({"gfx1100"}, {"gfx1100"}).empty());
}

}  // namespace
}  // namespace cts
