#include "reproducer.hpp"

namespace cts {

std::string write_reproducer(const CaseResult& /*failure*/) {
  return "  no reproducer can be written for this case\n";
}

}  // namespace cts
