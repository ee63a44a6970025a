// Machine code to text, by ROCm's own code object manager.
#pragma once

#include <functional>
#include <string>

#include "loader/bytes.hpp"
#include "target.hpp"

namespace hipsim {

struct Disassembly {
  std::string text;
  // Zero if the bytes are no instruction.
  u64 size = 0;
};

class Disassembler {
 public:
  // Loads comgr, and LLVM with it. A process that launches nothing never pays for that.
  explicit Disassembler(const Target& target);
  Disassembler(const Disassembler&) = delete;
  ~Disassembler() { destroy_(); }

  Disassembly first_instruction(Bytes code) const;

 private:
  u64 handle_ = 0;
  std::function<void()> destroy_;
};

}  // namespace hipsim
