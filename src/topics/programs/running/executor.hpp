// Compiles programs with the compiler under test, and has the launcher run them.
#pragma once

#include "cts/compiler/stages.hpp"
#include "request.hpp"

namespace cts::programs {

class Executor {
 public:
  // Of `request`, the number of variants does not count. If there is a `has_faulted`, a fault or a
  // hang sets it, and nothing is launched while it is set.
  Executor(const Compiler& compiler, const Dialect& dialect, const Request& request,
           bool* has_faulted)
      : compiler_(compiler), dialect_(dialect), request_(request), has_faulted_(has_faulted) {}

  // Each program that has a control and passes is confirmed by it, or has a note.
  std::vector<Outcome> run_with_controls(const std::vector<Program>& programs);

  // For a second look, with more launches.
  std::vector<Outcome> run_again(const std::vector<Program>& programs, Repairs repairs);

  // Runs nothing.
  [[nodiscard]] Outcome compile_alone(const Program& program) const;

  // Its header alone.
  [[nodiscard]] Finished compile_library() const;

  // For each of these, which fail, how many of the repairs leave it failing: all, if none helps.
  // Nothing for a program whose IR the back end cannot read.
  std::vector<std::optional<std::size_t>> count_futile(const std::vector<Program>& programs,
                                                       Repairs repairs);

 private:
  using Variants = std::vector<Variant>;

  [[nodiscard]] std::string file_of(const Variants& variants) const;
  Finished assembly(const std::string& file, Repairs made);
  [[nodiscard]] std::vector<Outcome> launch(const std::string& image, const Variants& variants,
                                            unsigned effort) const;
  std::vector<Outcome> run(const std::vector<Program>& programs, bool with_controls,
                           Repairs repairs, unsigned effort);

  const Compiler& compiler_;
  Dialect dialect_;
  Request request_;
  bool* has_faulted_;
  Stages stages_{compiler_};
};

}  // namespace cts::programs
