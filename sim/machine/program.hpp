// Code that is loaded on a device. An instruction is decoded when a wave first reaches it.
#pragma once

#include <array>
#include <deque>
#include <unordered_map>

#include "isa/decode.hpp"
#include "isa/usage.hpp"
#include "loader/code_object.hpp"
#include "loader/disassembler.hpp"

namespace hipsim {

struct Decoded {
  Action action;
  Usage usage;
  u64 size;
  std::string text;
  // What hipsim lacks to run it. Empty if nothing.
  std::string lack{};
};

// Kernels have most of their encodings in common, so each is disassembled and decoded only once.
class Decoder {
 public:
  explicit Decoder(const Settings& settings)
      : settings_(settings), disassembler_(settings.target) {}

  // What cannot be decoded gets an action that refuses.
  const Decoded& first_instruction(Bytes code);

 private:
  const Settings& settings_;
  Disassembler disassembler_;
  // The keys' bytes, since a module's code may be unloaded.
  std::deque<std::string> encodings_;
  std::unordered_map<Bytes, Decoded> known_;
};

struct Instruction {
  u64 address;
  u64 end;
  const Decoded* decoded;
  // What last followed it without and with a jump, which saves looking the address up.
  std::array<Instruction*, 2> successors{};
  bool warned_of = false;
  // How often it has stored to weak memory, since the restart with this number.
  u64 stores = 0;
  u64 restart = 0;
};

class Program {
 public:
  Program(const CodeObject& object, Memory& memory, int device);
  // For code that AMD's runtime has loaded.
  Program(const CodeObject& object, u64 base) : object_(object), base_(base) {}

  const CodeObject& object() const { return object_; }
  u64 base() const { return base_; }
  Instruction& at(u64 address, Decoder& decoder);

 private:
  const CodeObject& object_;
  u64 base_;
  std::unordered_map<u64, Instruction> instructions_;
};

}  // namespace hipsim
