// Reads the instructions of a LISA test, and refuses those that the suite cannot compile.
#pragma once

#include "program.hpp"
#include "tokens.hpp"

namespace cts::litmus::lisa {

// The next token names a location. Returns its index, and adds it to the program if it is new.
unsigned read_location(Tokens& tokens, Program& program);

Instruction read_instruction(Tokens& tokens, Program& program);

// What can be checked only once the whole test has been read.
void check_instructions(const Tokens& tokens, const Program& program);

}  // namespace cts::litmus::lisa
