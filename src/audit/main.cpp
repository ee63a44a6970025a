// The program behind scripts/audit.
//
// usage: hip-atomics-cts-audit source TARGET COMPILER ARGUMENT...
//        hip-atomics-cts-audit binary TARGET <DISASSEMBLY
//        hip-atomics-cts-audit build
//
// "build" prints a line for the compiler of the suite's kernels, and one for their targets.
// The compiler's command would write assembly to standard output. Each line of output has tabs
// between its fields. The first says what the line is, and belongs to the last "finding".
#include <cxxabi.h>

#include <cstdlib>
#include <iostream>
#include <iterator>

#include "cts/audit/audit.hpp"
#include "cts/errors.hpp"
#include "cts/text.hpp"

namespace cts::audit {
namespace {

template <class... Fields>
void print_row(std::string_view name, const Fields&... fields) {
  std::cout << name;
  ((std::cout << '\t' << filled(concat(fields), {{"\t", " "}})), ...);
  std::cout << '\n';
}

std::string demangled(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name && symbol.starts_with("_Z") ? name.get() : symbol;
}

void print_source(const std::vector<SourceLine>& source) {
  for (const SourceLine& each : source)
    print_row("at", each.directory, each.file, each.line, each.column);
}

void print(const Report& report) {
  for (const Diagnostic& each : report.diagnostics) {
    print_row("finding", each.rule, each.circumstance, each.doubt, each.detail,
              demangled(each.kernel));
    print_source(each.source);
    for (const Diagnostic::Line& line : each.code) {
      print_row("code", line.text);
      print_source(line.source);
    }
  }
  print_row("judged", report.judged);
  for (const auto& [reason, count] : report.not_judged) print_row("not-judged", count, reason);
}

Report run(const Command& words) {
  const bool is_source = words.size() > 2 && words[0] == "source";
  if (!is_source && (words.size() != 2 || words[0] != "binary")) {
    throw BadInput("this program is for scripts/audit");
  }
  const std::string& target = words[1];
  const std::vector<const MemoryModel*> models = models_of(architecture_of(target));
  if (models.empty()) throw BadInput("there are no rules for " + target);
  if (!is_source) {
    std::ios::sync_with_stdio(false);
    const std::string text(std::istreambuf_iterator<char>(std::cin), {});
    // The modes differ only in what a workgroup needs.
    return audit_disassembly(text, *models.front());
  }
  const auto [ending, code] = compile_numbered({}, {words.begin() + 2, words.end()}, target);
  if (!code) {
    throw BadInput(concat(ending.crashed() ? "the compiler crashed" : "it does not compile",
                          " for ", target, ":\n", ending.complaint()));
  }
  const std::vector<std::string_view> roots = code->roots();
  print_row("functions", roots.size());
  return code->audit(roots);
}

}  // namespace
}  // namespace cts::audit

int main(int argc, char** argv) {
  try {
    const cts::Command words(argv + 1, argv + argc);
    if (words == cts::Command{"build"}) {
      std::cout << CTS_BUILD_COMPILER "\n" CTS_BUILD_TARGETS "\n";
    } else {
      cts::audit::print(cts::audit::run(words));
    }
    return std::cout.flush() ? 0 : 2;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
