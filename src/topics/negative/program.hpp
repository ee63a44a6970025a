// Checks what a compiler says of the sources of one or more APIs.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler.hpp"
#include "cts/runner/outcome.hpp"
#include "cts/runner/parameters.hpp"
#include "negative.hpp"
#include "program_text.hpp"

namespace cts::negative {

struct NegativeCase {
  Parameters parameters;
  std::function<Outcome()> check;
};

// Compiles when a case first asks, and keeps the answer for the others.
class Program {
 public:
  // `files` must have the APIs' sources and prelude.hip. Throws std::invalid_argument.
  Program(std::vector<NegativeApi> apis, std::span<const EmbeddedFile> files, Compiler compiler);

  // One for each marked call, and one for all other lines. They refer to the program.
  std::vector<NegativeCase> cases_of(const std::string& api_name);

  // The valid calls alone must give machine code, in silence.
  Outcome check_control(const std::string& api_name);

 private:
  struct Result {
    std::vector<NegativeApi> apis;
    Compilation compilation;
    std::vector<Diagnostic> diagnostics;
    std::vector<Diagnostic> announcements;

    [[nodiscard]] bool lacks(const NegativeApi& api) const;
    [[nodiscard]] bool calls(const NegativeApi& api) const;
    [[nodiscard]] bool blames(const NegativeApi& api) const;
    [[nodiscard]] bool release_is_new() const;
  };

  [[nodiscard]] const NegativeApi& api_named(const std::string& name) const;
  [[nodiscard]] Result compile(std::vector<NegativeApi> apis, Calls calls) const;
  const Result& whole();
  const Result& control_for(const NegativeApi& api);

  Outcome check_call(const NegativeApi& api, const Source& source, const std::string& code);
  [[nodiscard]] Outcome check_silence(const NegativeApi& api, const Result& result,
                                      Calls calls) const;

  std::vector<NegativeApi> apis_;
  std::vector<Source> sources_;
  Compiler compiler_;
  std::optional<Result> whole_;
  std::vector<Result> controls_;  // each without the APIs that the one before had errors for
};

}  // namespace cts::negative
