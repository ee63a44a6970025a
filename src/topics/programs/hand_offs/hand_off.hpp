// Hand-offs, as a kind of program. choices.hpp says what they are.
#pragma once

#include "topics/programs/generator/program.hpp"

namespace cts::programs::hand_offs {

void add_axes(Program& program, Axes& axes);
void fit(Program& program, const Dialect& dialect);
std::vector<Program> smaller(const Program& program);
void plan(const Program& program, Scale scale, Random& random, Launch& launch);
Code code(const Variant& variant, const Dialect& dialect, const Launch& launch);
void run_serially(const Program& program, Launch& launch);
Outcome judge(const Program& program, const Launch& before, const Launch& after);

inline constexpr int lowered_flag = 21;  // which every operation's litmus operand changes

// What a party does.
struct Party {
  bool is_whole;  // and not only its first thread
  bool reads;
  bool writes;
};

Party party_of(const HandOff& chain, unsigned number);
unsigned blocks_of(const HandOff& chain);
Place payload_of(const Program& program);
Place flags_of(const Program& program, unsigned number);
Bits flag_value(const Edge& edge, long long number);

struct EdgeCode {
  std::string functions;
  std::string release;  // ends the first party's turn
  std::string barrier;  // for every thread
  std::string acquire;  // begins the second party's turn, and sets `met`
};

EdgeCode code_of_edge(const Program& program, const Dialect& dialect, unsigned number,
                      bool is_weakened);

}  // namespace cts::programs::hand_offs
