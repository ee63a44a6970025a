// What --explain prints, and what it leaves out.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "machine/site.hpp"

namespace hipsim::weak {

// Two accesses, each after a sentence about it. The host's accesses have no instruction.
struct Finding {
  std::string about_first;
  Site first;
  std::string about_second;
  Site second;

  bool is_of(const Site& one, const Site& other) const {
    return first.instruction == one.instruction && second.instruction == other.instruction;
  }
};

class Reports {
 public:
  // Prints it, unless the same two places have been named before.
  void print(const Finding& finding);
  // For what a right program may do too. It is printed only if the program exits with an error,
  // and nothing else has been found.
  void keep_as_hint(const Finding& finding);

 private:
  struct Hints;
  using Places = std::pair<std::string, std::string>;

  const std::string& place_of(const Site& site);
  Places places_of(const Finding& finding);

  std::map<const Instruction*, std::string> places_;
  std::set<Places> printed_;
  std::set<Places> hinted_;
  // The handler that runs at exit may outlive this object.
  std::shared_ptr<Hints> hints_;
};

}  // namespace hipsim::weak
