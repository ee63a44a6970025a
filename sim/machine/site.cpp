#include "machine/site.hpp"

#include "loader/source_lines.hpp"

namespace hipsim {

std::string Site::describe() const {
  const u64 address = instruction->address - program->base();
  std::string text = join("\n  kernel:      ", demangle(kernel->name), ", block (", block[0], ", ",
                          block[1], ", ", block[2], ")\n  address:     ", hex(address),
                          " in its code object\n  instruction: ", instruction->decoded->text);
  const char* label = "\n  source:      ";
  for (const std::string& line : source_lines(program->object().file(), address)) {
    text += label + line;
    label = "\n  inlined at:  ";
  }
  return text;
}

}  // namespace hipsim
