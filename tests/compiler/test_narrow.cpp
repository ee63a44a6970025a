#include <bit>
#include <catch2/catch_test_macros.hpp>
#include <csignal>
#include <numeric>
#include <vector>

#include "cts/compiler/narrow.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

using Kernels = unsigned;  // a bit for each

struct Search {
  Kernels blamed = 0;
  unsigned compilations = 0;
};

std::string symbol_of(std::size_t member) { return concat("kernel", member, '_'); }

// A batch fails if it holds all the kernels of one of the causes. The compiler warns of each
// kernel, and if it `names`, says which one it crashed on.
Search search(std::size_t count, const std::vector<Kernels>& causes, bool names = false) {
  const auto set_of = [](Members members) {
    Kernels kernels = 0;
    for (const std::size_t member : members) kernels |= 1U << member;
    return kernels;
  };
  Search found;
  const auto compile = [&](Members members) {
    ++found.compilations;
    Finished result{};
    for (const std::size_t member : members)
      result.errors += "warning: " + symbol_of(member) + '\n';
    for (const Kernels cause : causes) {
      if ((set_of(members) & cause) != cause) continue;
      result.status = 128 + SIGSEGV;
      if (names && std::has_single_bit(cause)) {
        result.errors += "Running pass on function '@" + symbol_of(std::countr_zero(cause)) + "'\n";
      }
      break;
    }
    return result;
  };
  Kernels settled = 0;
  const auto settle = [&](Members members, const Finished& result) {
    REQUIRE((settled & set_of(members)) == 0);
    settled |= set_of(members);
    if (result.status != 0) found.blamed |= set_of(members);
  };
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  narrow(all, compile(all), {symbol_of, compile, settle, 16});
  REQUIRE(settled == set_of(all));
  return found;
}

std::vector<Kernels> each_of(Kernels kernels) {
  std::vector<Kernels> causes;
  for (; kernels != 0; kernels &= kernels - 1) causes.push_back(kernels & -kernels);
  return causes;
}

TEST_CASE("Just the kernels that crash are blamed, whichever they are") {
  for (Kernels crashing = 0; crashing < 1 << 9; ++crashing) {
    REQUIRE(search(9, each_of(crashing)).blamed == crashing);
    const Kernels spread = crashing * 0x20'0401;
    REQUIRE(search(32, each_of(spread), true).blamed == spread);
  }
}

TEST_CASE("Kernels that crash only together share the blame") {
  CHECK(search(8, {0b0000'0110}).blamed == 0b0000'1111);
  CHECK(search(8, {0b0000'0110, 0b0010'0000}).blamed == 0b0010'1111);
}

TEST_CASE("Kernels that crash alone do not hide a pair beside them") {
  CHECK(search(8, {0b0000'0011, 0b0000'1000, 0b0010'0000}).blamed == 0b0010'1011);
  const Search named = search(8, {0b0000'1000, 0b0010'0000, 0b0000'0011}, true);
  CHECK(named.blamed == 0b0010'1111);
}

TEST_CASE("The search for one crash is short, and shorter if the compiler names it") {
  CHECK(search(32, {1 << 20}).compilations <= 11);
  CHECK(search(32, {1 << 20}, true).compilations == 3);
  CHECK(search(32, each_of(~0U), true).compilations == 32);
}

}  // namespace
}  // namespace cts
