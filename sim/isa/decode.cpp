#include "isa/decode.hpp"

#include "machine/faults.hpp"
#include "machine/program.hpp"

namespace hipsim {
namespace {

Action checked(Action action, const Syntax& syntax) {
  if (!action) refuse("unknown instruction");
  if (!syntax.modifiers.empty()) refuse("unknown modifier '", syntax.modifiers.begin()->first, "'");
  return action;
}

Action decode_single(Syntax& syntax, const Settings& settings) {
  Action action = decode_control(syntax);
  if (!action) action = decode_cross_lane(syntax);
  if (!action) action = decode_memory(syntax, settings);
  if (!action) action = decode_scalar(syntax);
  if (!action) action = decode_vector(syntax, settings.target.architecture());
  return checked(std::move(action), syntax);
}

// Other waves get a turn between the two parts.
Action in_two_turns(Action first, Action second) {
  return [parts = std::array{std::move(first), std::move(second)}](Wave& wave) {
    parts[wave.part](wave);
    wave.part ^= 1;
    if (wave.part == 0) return;
    wave.pc = wave.instruction->address;
    wave.turn = 0;
  };
}

}  // namespace

Action decode(const std::string& text, const Settings& settings) {
  const std::size_t separator = text.find("::");
  Syntax syntax(text.substr(0, separator));
  if (separator != std::string::npos) {
    Syntax second(text.substr(separator + 2));
    const Action both = decode_dual(syntax, second, settings.target.architecture());
    return checked(checked(both, syntax), second);
  }
  const Fault* const fault = settings.fault;
  if (fault != nullptr && fault->rewrite != nullptr) fault->rewrite(syntax);
  if (fault != nullptr && fault->split != nullptr) {
    if (std::optional<Syntax> second = fault->split(syntax)) {
      return in_two_turns(decode_single(syntax, settings), decode_single(*second, settings));
    }
  }
  return decode_single(syntax, settings);
}

}  // namespace hipsim
