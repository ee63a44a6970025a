// Turns an instruction's text into what it does to a wave.
#pragma once

#include <functional>

#include "isa/syntax.hpp"
#include "machine/wave.hpp"

namespace hipsim {

using Action = std::function<void(Wave&)>;

// Refuses an instruction, operand or modifier that hipsim does not know. The action does not depend
// on the instruction's address, so equal encodings can share it.
Action decode(const std::string& text, const Settings& settings);

// The families. Each returns no action for a mnemonic that is not its own.
Action decode_control(Syntax& syntax);
Action decode_scalar(Syntax& syntax);
Action decode_cross_lane(Syntax& syntax, const Architecture& architecture);
Action decode_memory(Syntax& syntax, const Settings& settings);
Action decode_vector(Syntax& syntax, const Architecture& architecture);
Action decode_dual(Syntax& first, Syntax& second, const Architecture& architecture);

}  // namespace hipsim
