#include "isa/decode.hpp"

#include <tuple>

#include "faults/fault.hpp"
#include "isa/operand.hpp"

namespace hipsim {
namespace {

Action checked(Action action, const Syntax& syntax) {
  if (!action) give_up("unknown instruction");
  if (!syntax.modifiers.empty())
    give_up("unknown modifier '", syntax.modifiers.begin()->first, "'");
  return action;
}

Action decode_single(Syntax& syntax, const Settings& settings) {
  Action action = decode_control(syntax);
  if (!action) action = decode_cross_lane(syntax, settings.target.architecture());
  if (!action) action = decode_memory(syntax, settings);
  if (!action) action = decode_scalar(syntax);
  if (!action) action = decode_vector(syntax, settings.target.architecture());
  return checked(std::move(action), syntax);
}

// Runs the sound instruction too and undoes it, to count the times that the wrong one differs.
Action counting_changes(Action sound, Action wrong, const Operand& result) {
  const unsigned index = result.kind == Operand::vgpr ? result.index : 0;
  return [sound = std::move(sound), wrong = std::move(wrong), index](Wave& wave) {
    auto written = std::tie(wave.sgprs, wave.vgprs[index]);
    const std::tuple before{wave.sgprs, wave.vgprs[index]};
    sound(wave);
    const std::tuple expected{wave.sgprs, wave.vgprs[index]};
    written = before;
    wrong(wave);
    if (written != expected) ++wave.hardware->fault_changes;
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
  if (fault != nullptr && fault->rewrite != nullptr) {
    if (Syntax wrong = syntax; fault->rewrite(wrong)) {
      const Operand result = parse_operand(syntax.operands.at(0));
      return counting_changes(decode_single(syntax, settings), decode_single(wrong, settings),
                              result);
    }
  }
  return decode_single(syntax, settings);
}

}  // namespace hipsim
