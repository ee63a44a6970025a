#include "isa/decode.hpp"

#include "machine/faults.hpp"

namespace hipsim {
namespace {

Action decode_single(Syntax& syntax, const Settings& settings) {
  if (Action action = decode_control(syntax)) return action;
  if (Action action = decode_cross_lane(syntax)) return action;
  if (Action action = decode_memory(syntax, settings)) return action;
  if (Action action = decode_scalar(syntax)) return action;
  return decode_vector(syntax, settings.target.architecture());
}

}  // namespace

Action decode(const std::string& text, const Settings& settings) {
  std::vector<Syntax> parts;
  const std::size_t separator = text.find("::");
  parts.emplace_back(text.substr(0, separator));
  if (separator != std::string::npos) parts.emplace_back(text.substr(separator + 2));
  if (settings.fault != nullptr && settings.fault->rewrite != nullptr) {
    for (Syntax& part : parts) settings.fault->rewrite(part);
  }

  Action action = parts.size() == 1
                      ? decode_single(parts[0], settings)
                      : decode_dual(parts[0], parts[1], settings.target.architecture());
  if (!action) refuse("unknown instruction");
  for (const Syntax& part : parts) {
    if (!part.modifiers.empty()) refuse("unknown modifier '", part.modifiers.begin()->first, "'");
  }
  return action;
}

}  // namespace hipsim
