#include "program.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "cts/text.hpp"
#include "reproducer.hpp"

namespace cts::negative {
namespace {

bool is_of(const NegativeApi& api, const Diagnostic& diagnostic) {
  return std::string_view(diagnostic.file).substr(0, diagnostic.file.find('/')) == api.name;
}

std::string end_of(const std::string& log) {
  constexpr std::size_t length = 600;
  return log.size() <= length ? log : "..." + log.substr(log.size() - length);
}

struct Answer {
  std::vector<Diagnostic> given;  // on one line
  bool produced_code;
  bool release_is_new;
};

Outcome judge_line(const NegativeApi& api, const Source& source, const MarkedLine& line,
                   const Answer& answer) {
  const auto is_expected = [&](const Diagnostic& diagnostic) {
    if (line.kind == nullptr || diagnostic.severity != line.severity) return false;
    return line.kind->fits(diagnostic) ||
           (answer.release_is_new && has_unknown_wording(diagnostic));
  };
  const auto says_missing = [&](const Diagnostic& diagnostic) {
    return says_undeclared(diagnostic, api.name) ||
           (line.kind == nullptr && diagnostic_kind_named("no-overload")->fits(diagnostic));
  };
  const auto fail = [&](FailureKind kind, std::string_view got) {
    const std::string wanted = line.kind == nullptr
                                   ? "no diagnostic"
                                   : concat(name_of(line.severity), " (", line.kind->name, ')');
    return failed(kind, concat("rtc_negative/", source.name, ':', line.number, " with ", api.name,
                               ": expected ", wanted, ", got", got, quote(answer.given)));
  };
  const std::vector<Diagnostic>& given = answer.given;
  if (std::ranges::any_of(given, says_missing)) return fail(FailureKind::missing_api, "");
  if (!std::ranges::all_of(given, is_expected)) return fail(FailureKind::unexpected_diagnostic, "");
  if (line.kind == nullptr) return passed();
  if (given.empty()) {
    if (!line.for_now || !answer.release_is_new) {
      return fail(FailureKind::missing_diagnostic, " none");
    }
    return passed(0, Reason::diagnostic_changed,
                  concat("this release accepts a call that earlier ones refuse: ", api.name,
                         " at rtc_negative/", source.name, ':', line.number));
  }
  if (line.severity == Severity::error && answer.produced_code) {
    return fail(FailureKind::missing_diagnostic, " it, yet the compilation succeeded");
  }
  if (line.kind->fits(given.front())) return passed();
  return passed(0, Reason::diagnostic_changed,
                concat("an unfamiliar diagnostic, accepted as a new wording of ", line.kind->name,
                       ": ", given.front().text));
}

// Why an #if may leave out every call of the API. Empty if one call is always there.
std::string absence_of_all_calls(const NegativeApi& api, std::span<const Source> sources,
                                 Calls calls) {
  std::string absence;
  for (const std::string& stem : api.sources) {
    for (const MarkedLine& line : source_named(sources, stem).marked) {
      if (calls == Calls::valid_only && line.kind != nullptr) continue;
      if (line.absence.empty()) return {};
      absence = line.absence;
    }
  }
  return absence;
}

}  // namespace

bool Program::Result::lacks(const NegativeApi& api) const {
  const auto says_optional = [&](const Diagnostic& one) {
    return is_of(api, one) && one.text.starts_with(announcement::api_is_optional);
  };
  const auto says_absent = [&](const Diagnostic& one) { return says_undeclared(one, api.name); };
  return std::ranges::any_of(announcements, says_optional) &&
         std::ranges::any_of(diagnostics, says_absent);
}

bool Program::Result::calls(const NegativeApi& api) const {
  return std::ranges::any_of(announcements, [&](const Diagnostic& one) {
    return is_of(api, one) && one.text.starts_with(announcement::line_is_kept);
  });
}

bool Program::Result::blames(const NegativeApi& api) const {
  return std::ranges::any_of(diagnostics, [&](const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error && is_of(api, diagnostic);
  });
}

bool Program::Result::release_is_new() const {
  return std::ranges::any_of(announcements, [](const Diagnostic& one) {
    return one.text.starts_with(announcement::release_is_new);
  });
}

Program::Program(std::vector<NegativeApi> apis, std::span<const EmbeddedFile> files,
                 Compiler compiler)
    : apis_(std::move(apis)), compiler_(std::move(compiler)) {
  for (const EmbeddedFile& file : files) sources_.push_back(parse_source(file));
}

const NegativeApi& Program::api_named(const std::string& name) const {
  const auto api = std::ranges::find(apis_, name, &NegativeApi::name);
  if (api == apis_.end()) throw std::invalid_argument(name + " is not in this program");
  return *api;
}

Program::Result Program::compile(std::vector<NegativeApi> apis, Calls calls) const {
  Result result;
  result.compilation = compiler_(program_text(apis, sources_, calls));
  result.apis = std::move(apis);
  for (Diagnostic& diagnostic : parse_diagnostics(result.compilation.log)) {
    const bool announces = diagnostic.text.starts_with(announcement::any);
    (announces ? result.announcements : result.diagnostics).push_back(std::move(diagnostic));
  }
  return result;
}

const Program::Result& Program::whole() {
  if (!whole_) whole_ = compile(apis_, Calls::all);
  return *whole_;
}

// One API's error stops the compiler before it makes any code, so the others get another turn.
const Program::Result& Program::control_for(const NegativeApi& api) {
  if (controls_.empty()) controls_.push_back(compile(apis_, Calls::valid_only));
  for (std::size_t turn = 0;; ++turn) {
    const Result& result = controls_[turn];
    std::vector<NegativeApi> blameless = result.apis;
    const bool any_blamed =
        std::erase_if(blameless, [&](const NegativeApi& one) { return result.blames(one); }) > 0;
    if (!any_blamed || result.blames(api)) return result;
    if (turn + 1 == controls_.size()) {
      controls_.push_back(compile(std::move(blameless), Calls::valid_only));
    }
  }
}

std::vector<NegativeCase> Program::cases_of(const std::string& api_name) {
  const NegativeApi& api = api_named(api_name);
  std::vector<NegativeCase> cases;
  std::set<std::string> names;
  for (const std::string& stem : api.sources) {
    const Source& source = source_named(sources_, stem);
    for (const MarkedLine& line : source.marked) {
      const Parameters parameters =
          Parameters(api.function)
              .add("source", stem, stem + ':')
              .add_word("call", line.code.substr(0, line.code.rfind(';')));
      // The branches of an #if may expect different things of one call, which is still one case.
      if (!names.insert(parameters.name()).second) continue;
      cases.push_back({parameters, [this, &api, &source, &line] {
                         return check_call(api, source, line.code);
                       }});
    }
  }
  cases.push_back({Parameters(api.function).add_word("call", "other lines"),
                   [this, &api] { return check_silence(api, whole(), Calls::all); }});
  return cases;
}

Outcome Program::check_control(const std::string& api_name) {
  const NegativeApi& api = api_named(api_name);
  return check_silence(api, control_for(api), Calls::valid_only);
}

Outcome Program::check_call(const NegativeApi& api, const Source& source, const std::string& code) {
  const Result& result = whole();
  if (result.lacks(api)) return skipped(Reason::function_absent, api.absence);
  const std::string file = label(api, source);
  Outcome outcome = skipped(Reason::function_absent, {});
  for (const MarkedLine& line : source.marked) {
    if (line.code != code || outcome.status == Outcome::Status::fail) continue;
    const auto is_here = [&](const Diagnostic& diagnostic) {
      return diagnostic.line == line.number && diagnostic.file == file;
    };
    if (std::ranges::any_of(result.announcements, is_here)) {
      Answer answer = {{}, result.compilation.produced_code, result.release_is_new()};
      std::ranges::copy_if(result.diagnostics, std::back_inserter(answer.given), is_here);
      outcome = judge_line(api, source, line, answer);
      if (outcome.status == Outcome::Status::fail) {
        outcome.reproducer = [api, prelude = source_named(sources_, "prelude"), source, line,
                              outcome] {
          return reproducer_of(api, prelude, source, line, outcome);
        };
      }
    } else if (line.absence.empty()) {
      outcome = failed(FailureKind::nothing_ran,
                       concat("the compiler did not get to ", file, ':', line.number, '\n',
                              end_of(result.compilation.log)));
    } else if (outcome.status == Outcome::Status::skip) {
      outcome.message = line.absence;
    }
  }
  return outcome;
}

// Marked lines have cases of their own, but in the control they too must be silent.
Outcome Program::check_silence(const NegativeApi& api, const Result& result, Calls calls) const {
  if (result.lacks(api)) return skipped(Reason::function_absent, api.absence);
  std::vector<Diagnostic> stray;
  std::vector<Diagnostic> from_headers;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    const auto is_marked_in = [&](const Source& source) {
      return diagnostic.file == label(api, source) && source.marked_at(diagnostic.line) != nullptr;
    };
    const auto owns_it = [&](const NegativeApi& one) { return is_of(one, diagnostic); };
    if (owns_it(api)) {
      if (calls == Calls::valid_only || std::ranges::none_of(sources_, is_marked_in)) {
        stray.push_back(diagnostic);
      }
    } else if (std::ranges::none_of(apis_, owns_it)) {
      const bool fails = diagnostic.severity == Severity::error || diagnostic.file == prelude_label;
      (fails ? stray : from_headers).push_back(diagnostic);
    }
  }
  if (!stray.empty()) {
    const bool missing = says_undeclared(stray.front(), api.name);
    return failed(missing ? FailureKind::missing_api : FailureKind::unexpected_diagnostic,
                  "expected no diagnostic, got" + quote(stray));
  }
  if (calls == Calls::valid_only && !result.compilation.produced_code) {
    return failed(FailureKind::unexpected_diagnostic,
                  "the valid calls did not compile\n" + end_of(result.compilation.log));
  }
  // Silence about no call proves nothing.
  if (!result.calls(api)) {
    const std::string absence = absence_of_all_calls(api, sources_, calls);
    if (!absence.empty()) return skipped(Reason::function_absent, absence);
    return failed(FailureKind::nothing_ran, concat("the compiler got to no call of ", api.name,
                                                   '\n', end_of(result.compilation.log)));
  }
  if (from_headers.empty()) return passed();
  return passed(0, Reason::header_warning, "hipRTC warns: " + from_headers.front().text);
}

}  // namespace cts::negative
