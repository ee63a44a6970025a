#include "reproducer.hpp"

#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::negative {
namespace {

constexpr std::string_view what_was_said =
    R"sh([ $status -gt 128 ] || grep -q 'PLEASE submit a bug' "$out/repro.log" && exit 1
said=$(grep -E 'repro.hip:[0-9:]+ (warning|error): ' "$out/repro.log" | grep -v deprecated)
[ $status != 0 ] && [ -z "$said" ] && exit 125
)sh";

// The conditions in a kernel go with the other calls, since this one was compiled.
std::string with_one_call(const Source& source, const MarkedLine& kept) {
  std::string text;
  bool in_kernel = false;
  for (unsigned number = 1; number <= source.lines.size(); ++number) {
    const std::string& line = source.lines[number - 1];
    const bool is_clutter = source.marked_at(number) != nullptr || line.empty() ||
                            (in_kernel && (line[0] == '#' || trimmed(line).starts_with("//")));
    if (number == kept.number || !is_clutter) text += line + '\n';
    in_kernel |= line.starts_with("__global__");
  }
  return text;
}

std::string check_for(const MarkedLine& line) {
  if (line.kind == nullptr) return concat(what_was_said, "[ -z \"$said\" ] || exit 1\n");
  const std::string_view older = line.kind->older_fragment;
  return concat(what_was_said, "echo \"$said\" | grep -qv ' ", name_of(line.severity),
                ": ' && exit 1\necho \"$said\" | grep -qvF -e \"", line.kind->fragment,
                older.empty() ? "" : "\" -e \"", older, "\" && exit 1\n");
}

}  // namespace

Reproducer reproducer_of(const NegativeApi& api, const Source& prelude, const Source& source,
                         const MarkedLine& line, const Outcome& failure) {
  const std::string kernel = with_one_call(source, line);
  const bool needs_headers = api.family == "wrapper";
  std::string definitions = needs_headers ? "#include <hip/hip_runtime.h>\n" : "";
  if (needs_headers && contains(kernel, "__half")) definitions += "#include <hip/hip_fp16.h>\n";
  for (const std::string& each : prelude.lines) definitions += each + '\n';
  definitions +=
      concat("#define CONTROL 0\n#define KERNEL test\n#define ATOMIC ", api.name, '\n', api.macros);
  return {.shows = Reproducer::Shows::in_output,
          .source = concat(what_is_used(definitions, kernel), '\n', kernel),
          .expected = line.kind == nullptr ? "no diagnostic"
                                           : concat("one kind of ", name_of(line.severity),
                                                    ", with \"", line.kind->fragment, '"'),
          .observed = failure.message,
          .needs_headers = needs_headers,
          .check = check_for(line)};
}

}  // namespace cts::negative
