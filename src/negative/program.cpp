#include "program.hpp"

#include <algorithm>
#include <stdexcept>

#include "cts/text.hpp"

namespace cts {
namespace {

// Only the preprocessor knows which lines its conditions keep, so the program has it say so.
constexpr std::string_view kept = "this line is compiled";
constexpr std::string_view api_is_absent = "this API is absent";
constexpr std::size_t diagnostics_quoted = 5;

std::string announce(std::string_view message) {
  return concat("#pragma message(\"", message, "\")\n");
}

bool announces(const Diagnostic& diagnostic, std::string_view message) {
  return diagnostic.severity == Severity::warning && diagnostic.text.starts_with(message);
}

// Diagnostics name each API's copy of a source as if it were in a directory of that API's.
std::string label(const NegativeApi& api, const Source& source) {
  return api.name + '/' + source.name;
}

const MarkedLine* marked_at(const Source& source, unsigned number) {
  const auto line = std::ranges::find(source.marked, number, &MarkedLine::number);
  return line != source.marked.end() ? &*line : nullptr;
}

std::string copy_of(const Source& source, const std::string& file, bool valid_calls_only) {
  std::string text;
  for (unsigned number = 1; number <= source.lines.size(); ++number) {
    const std::string place = "#line " + std::to_string(number) + " \"" + file + "\"\n";
    const MarkedLine* const marked = marked_at(source, number);
    if (marked != nullptr && valid_calls_only && marked->kind != nullptr) continue;
    if (marked != nullptr && !valid_calls_only) text += place + announce(kept);
    if (!text.ends_with("\\\n")) text += place;
    text += source.lines[number - 1] + '\n';
  }
  return text;
}

std::string quote(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (std::size_t i = 0; i < std::min(diagnostics.size(), diagnostics_quoted); ++i) {
    const auto& [file, line, severity, message] = diagnostics[i];
    text += concat('\n', file.empty() ? "" : concat(file, ':', line, ": "), name_of(severity), ": ",
                   message);
  }
  if (diagnostics.size() > diagnostics_quoted) {
    text += concat("\nand ", diagnostics.size() - diagnostics_quoted, " more");
  }
  return text;
}

std::string end_of(const std::string& log) {
  constexpr std::size_t length = 600;
  return log.size() <= length ? log : "..." + log.substr(log.size() - length);
}

Outcome judge_line(const NegativeApi& api, const Source& source, const MarkedLine& line,
                   const std::vector<Diagnostic>& given, bool produced_code) {
  const auto is_expected = [&](const Diagnostic& diagnostic) {
    return line.kind != nullptr && diagnostic.severity == line.severity &&
           line.kind->fits(diagnostic);
  };
  const auto says_missing = [&](const Diagnostic& diagnostic) {
    return diagnostic.text.find("undeclared identifier") != std::string::npos ||
           diagnostic.text.find("unknown builtin") != std::string::npos ||
           (line.kind == nullptr && diagnostic_kind_named("no-overload")->fits(diagnostic));
  };
  const auto fail = [&](FailureKind kind, std::string_view got) {
    const std::string wanted = line.kind == nullptr
                                   ? "no diagnostic"
                                   : concat(name_of(line.severity), " (", line.kind->name, ')');
    return failed(kind, concat("rtc_negative/", source.name, ':', line.number, " with ", api.name,
                               ": expected ", wanted, ", got", got, quote(given)));
  };
  if (std::ranges::any_of(given, says_missing)) return fail(FailureKind::missing_api, "");
  if (!std::ranges::all_of(given, is_expected)) return fail(FailureKind::unexpected_diagnostic, "");
  if (line.kind == nullptr) return passed();
  if (given.empty()) return fail(FailureKind::missing_diagnostic, " none");
  if (line.severity == Severity::error && produced_code) {
    return fail(FailureKind::missing_diagnostic, " it, yet the compilation succeeded");
  }
  return passed();
}

}  // namespace

Program::Program(std::vector<NegativeApi> apis, std::span<const EmbeddedFile> files,
                 Compiler compiler)
    : apis_(std::move(apis)), compiler_(std::move(compiler)) {
  for (const EmbeddedFile& file : files) sources_.push_back(parse_source(file));
}

const Source& Program::source(const std::string& stem) const {
  const auto found = std::ranges::find(sources_, stem + ".hip", &Source::name);
  if (found == sources_.end()) throw std::invalid_argument("rtc_negative/ has no " + stem + ".hip");
  return *found;
}

std::string Program::text(Part part) const {
  const bool control = part == Part::control;
  std::string text = copy_of(source("prelude"), "prelude.hip", control);
  for (const NegativeApi& api : apis_) {
    for (const char* macro : {"ATOMIC", "CALL", "CALL_WITH", "CELL", "SCOPE"}) {
      text += concat("#undef ", macro, '\n');
    }
    text += concat("#define ATOMIC ", api.name, '\n', api.macros, "#if ", api.condition, '\n');
    for (const std::string& stem : api.sources) {
      text += concat("#undef KERNEL\n#define KERNEL ", stem, "_with_", api.name, '\n',
                     copy_of(source(stem), label(api, source(stem)), control));
    }
    if (!control) text += concat("#else\n#line 1 \"", api.name, "\"\n", announce(api_is_absent));
    text += "#endif\n";
  }
  return text;
}

const Program::Result& Program::result(Part part) {
  std::optional<Result>& result = part == Part::whole ? whole_ : control_;
  if (!result) {
    const Compilation compilation = compiler_(text(part));
    result = {.compilation = compilation, .diagnostics = parse_diagnostics(compilation.log)};
  }
  return *result;
}

std::vector<NegativeCase> Program::cases_of(const std::string& api_name) {
  const NegativeApi& api = *std::ranges::find(apis_, api_name, &NegativeApi::name);
  std::vector<NegativeCase> cases;
  const auto add = [&](const std::string& name, const auto& check) {
    // The branches of an #if may expect different things of one call, which is still one case.
    if (std::ranges::count(cases, name, &NegativeCase::name) > 0) return;
    cases.push_back({name, [this, &api, check] {
                       const std::optional<Outcome> absence = absence_of(api);
                       return absence ? *absence : check();
                     }});
  };
  for (const std::string& stem : api.sources) {
    const Source& file = source(stem);
    for (const MarkedLine& line : file.marked) {
      add(concat(stem, ": ", line.code.substr(0, line.code.rfind(';'))),
          [this, &api, &file, &line] { return check_call(api, file, line.code); });
    }
  }
  add("other lines", [this, &api] { return check_silence(api, Part::whole); });
  add("control", [this, &api] { return check_silence(api, Part::control); });
  return cases;
}

std::optional<Outcome> Program::absence_of(const NegativeApi& api) {
  if (!compiler_) return skipped("a build for NVIDIA has no hipRTC");
  for (const Diagnostic& diagnostic : result(Part::whole).diagnostics) {
    if (diagnostic.file == api.name && announces(diagnostic, api_is_absent)) {
      return skipped(api.absence);
    }
  }
  return std::nullopt;
}

Outcome Program::check_call(const NegativeApi& api, const Source& source, const std::string& code) {
  const auto& [compilation, diagnostics] = result(Part::whole);
  const std::string file = label(api, source);
  Outcome outcome = skipped({});
  for (const MarkedLine& line : source.marked) {
    if (line.code != code || outcome.status == Outcome::Status::fail) continue;
    std::vector<Diagnostic> given;
    for (const Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.line == line.number && diagnostic.file == file) given.push_back(diagnostic);
    }
    if (std::erase_if(given, [](const Diagnostic& one) { return announces(one, kept); }) > 0) {
      outcome = judge_line(api, source, line, given, compilation.produced_code);
    } else if (line.absence.empty()) {
      outcome =
          failed(FailureKind::nothing_ran, concat("the compiler did not get to ", file, ':',
                                                  line.number, '\n', end_of(compilation.log)));
    } else if (outcome.status == Outcome::Status::skip) {
      outcome.message = line.absence;
    }
  }
  return outcome;
}

// Marked lines have cases of their own, but in the control they too must be silent.
Outcome Program::check_silence(const NegativeApi& api, Part part) {
  const auto& [compilation, diagnostics] = result(part);
  std::vector<Diagnostic> stray;
  std::vector<Diagnostic> from_headers;
  for (const Diagnostic& diagnostic : diagnostics) {
    const std::string directory = diagnostic.file.substr(0, diagnostic.file.find('/'));
    if (directory == api.name) {
      const auto is_marked_in = [&](const Source& file) {
        return diagnostic.file == label(api, file) && marked_at(file, diagnostic.line) != nullptr;
      };
      if (part == Part::control || std::ranges::none_of(sources_, is_marked_in)) {
        stray.push_back(diagnostic);
      }
    } else if (std::ranges::count(apis_, directory, &NegativeApi::name) == 0) {
      (diagnostic.severity == Severity::error ? stray : from_headers).push_back(diagnostic);
    }
  }
  if (!stray.empty()) {
    return failed(FailureKind::unexpected_diagnostic, "expected no diagnostic, got" + quote(stray));
  }
  if (part == Part::control && !compilation.produced_code) {
    return failed(FailureKind::unexpected_diagnostic,
                  "the valid calls did not compile\n" + end_of(compilation.log));
  }
  return passed(0, from_headers.empty() ? "" : "hipRTC warns: " + from_headers.front().text);
}

}  // namespace cts
