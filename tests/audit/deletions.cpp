// Deletes each wait, invalidate and write-back of a source's atomics and fences in turn, and counts
// how many of the deletions the audit reports.
//
// usage: audit-deletions TARGET COMPILER ARGUMENT...
#include <algorithm>
#include <iostream>

#include "cts/audit/audit.hpp"
#include "cts/commands.hpp"

namespace cts::audit {
namespace {

using Kind = Instruction::Kind;

bool is_cache_operation(const Instruction& each) {
  return each.kind == Kind::write_back || each.kind == Kind::invalidate;
}

std::size_t count_errors(Compiled& code, std::string_view kernel) {
  return code.audit({kernel}).diagnostics.size();
}

void run(const std::string& target, const Command& command) {
  const auto [ending, code] = compile_numbered({}, with(command, {"--cuda-device-only", "--offload-arch=" + target, "-S", "-o", "-"}), target);
  if (!code) throw MachineError(ending.complaint());
  for (const std::string_view kernel : code->roots()) {
    const std::string_view body = code->body_of(kernel);
    const std::size_t before = count_errors(*code, kernel);
    const Listing listing = read_assembly(body);
    for (std::size_t place = 0; place < listing.size(); ++place) {
      const Instruction& each = listing[place];
      const Demand& demand = code->ir()->operation(each.number).demand;
      const bool orders = (demand.releases || demand.acquires) && demand.scope >= Scope::workgroup;
      if (!orders || each.is_inline_assembly || !(each.is_wait() || is_cache_operation(each))) continue;
      std::string spoiled(body);
      spoiled.erase(each.text.data() - body.data(), each.text.size());
      Compiled changed(code->ir(), spoiled, models_of(architecture_of(target)));
      std::cout << (count_errors(changed, kernel) > before ? "reported" : "missed") << '\t' << each.text << '\t';
      for (std::size_t i = place - std::min<std::size_t>(place, 60); i < std::min(listing.size(), place + 30); ++i) {
        const Instruction& near = listing[i];
        if (near.kind != Kind::other || near.is_wait() || !near.target.empty()) std::cout << (i == place ? "**" : "") << (near.is_wait() ? near.text : near.text.substr(0, near.text.find(' '))) << '|';
      }
      std::cout << '\n';
    }
  }
}

}  // namespace
}  // namespace cts::audit

int main(int argc, char** argv) {
  try {
    if (argc < 4) throw cts::BadInput("usage: audit-deletions TARGET COMPILER ARGUMENT...");
    cts::audit::run(argv[1], {argv + 2, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
