#include "program_text.hpp"

#include "cts/text.hpp"

namespace cts::negative {
namespace {

std::string announce(std::string_view message) {
  return "#pragma message(\"" + std::string(message) + "\")\n";
}

std::string place(unsigned line, std::string_view file) {
  return "#line " + std::to_string(line) + " \"" + std::string(file) + "\"\n";
}

std::string copy_of(const Source& source, std::string_view file, Calls calls) {
  std::string text;
  for (unsigned number = 1; number <= source.lines.size(); ++number) {
    const MarkedLine* const marked = source.marked_at(number);
    if (marked != nullptr && calls == Calls::valid_only && marked->kind != nullptr) continue;
    if (marked != nullptr) text += place(number, file) + announce(announcement::line_is_kept);
    // On every line, because one inside an #if that is false would have no effect.
    if (!text.ends_with("\\\n")) text += place(number, file);
    text += source.lines[number - 1] + '\n';
  }
  return text;
}

}  // namespace

std::string label(const NegativeApi& api, const Source& source) {
  return api.name + '/' + source.name;
}

std::string program_text(std::span<const NegativeApi> apis, std::span<const Source> sources,
                         Calls calls) {
  std::string text =
      concat("#define CONTROL ", calls == Calls::valid_only, '\n',
             copy_of(source_named(sources, "prelude"), prelude_label, calls), "#if NEW_RELEASE\n",
             announce(announcement::release_is_new), "#endif\n");
  for (const NegativeApi& api : apis) {
    for (const char* macro :
         {"ATOMIC", "ATOMIC_AT", "CALL", "CALL_WITH", "CELL", "SCOPE", "TAKES_SCOPE", "ONLY_SHARED",
          "MUST_TAKE_FLOAT", "MUST_TAKE_LONG_LONG", "MUST_TAKE_UNSIGNED_SHORT",
          "MUST_TAKE_HALF2"}) {
      text += concat("#undef ", macro, '\n');
    }
    text += concat(place(1, api.name), "#define ATOMIC ", api.name, '\n', api.macros, "#if !(",
                   api.required, ")\n", announce(announcement::api_is_optional), "#endif\n");
    for (const std::string& stem : api.sources) {
      const Source& source = source_named(sources, stem);
      text += concat("#undef KERNEL\n#define KERNEL ", stem, "_with_", api.name, '\n',
                     copy_of(source, label(api, source), calls));
    }
  }
  return text;
}

}  // namespace cts::negative
