// Joins the sources of one or more APIs into a program, and checks what a compiler says of it.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler.hpp"
#include "cts/negative.hpp"
#include "cts/outcome.hpp"
#include "source.hpp"

namespace cts {

struct NegativeCase {
  std::string name;
  std::function<Outcome()> check;
};

// Compiles at most twice, when a case first asks: once whole, and once with the valid calls only.
class Program {
 public:
  // `files` must have the APIs' sources and prelude.hip. Throws std::invalid_argument.
  Program(std::vector<NegativeApi> apis, std::span<const EmbeddedFile> files, Compiler compiler);

  // One for each marked call, one for all other lines, and the control. They refer to the program.
  std::vector<NegativeCase> cases_of(const std::string& api_name);

 private:
  enum class Part { whole, control };

  struct Result {
    Compilation compilation;
    std::vector<Diagnostic> diagnostics;
  };

  [[nodiscard]] const Source& source(const std::string& stem) const;
  [[nodiscard]] std::string text(Part part) const;
  const Result& result(Part part);

  std::optional<Outcome> absence_of(const NegativeApi& api);
  Outcome check_call(const NegativeApi& api, const Source& source, const std::string& code);
  Outcome check_silence(const NegativeApi& api, Part part);

  std::vector<NegativeApi> apis_;
  std::vector<Source> sources_;
  Compiler compiler_;
  std::optional<Result> whole_;
  std::optional<Result> control_;
};

}  // namespace cts
