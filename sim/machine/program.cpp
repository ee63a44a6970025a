#include "machine/program.hpp"

#include "loader/encodings.hpp"
#include "weak/weak_memory.hpp"

namespace hipsim {

const Decoded& Decoder::first_instruction(Bytes code) {
  // No encoding is the start of another.
  for (const std::size_t size : {4, 8, 12}) {
    const auto found = known_.find(code.substr(0, size));
    if (found != known_.end()) return found->second;
  }
  const Architecture& architecture = settings_.target.architecture();
  Reading reading = read_instruction(disassembler_, architecture, code);
  auto& [text, size] = static_cast<Disassembly&>(reading);
  Action action;
  Usage usage;
  std::string lack;
  try {
    if (reading.lost_bit) {
      give_up("bit ", *reading.lost_bit,
              " of this instruction is set, but comgr does not show it; ",
              "a ROCm as new as the compiler may");
    }
    action = decode(text, settings_);
    usage = Usage(text, architecture);
    if (settings_.weak_memory) action = weak::weaken(std::move(action), text, usage, architecture);
  } catch (const std::exception& cause) {
    if (is_limit(cause)) lack = cause.what();
    action = [error = std::current_exception()](Wave&) { std::rethrow_exception(error); };
  }
  const Bytes encoding = encodings_.emplace_back(code.substr(0, size != 0 ? size : 12));
  Decoded decoded{std::move(action), std::move(usage), size, std::move(text), std::move(lack)};
  return known_.emplace(encoding, std::move(decoded)).first->second;
}

Program::Program(const CodeObject& object, Memory& memory, int device) : object_(object) {
  const Region* const image =
      memory.allocate({.origin = Origin::program, .device = device, .size = object.loaded_size()});
  if (image == nullptr) give_up("no memory is left for the program's code");
  base_ = image->base;
  object.load_data(image->bytes, base_);
}

Instruction& Program::at(u64 address, Decoder& decoder) {
  const auto found = instructions_.find(address);
  if (found != instructions_.end()) return found->second;
  const Bytes code = object_.code_at(address - base_);
  if (code.empty()) refuse("it goes on at ", hex(address), ", where there is no code");
  const Decoded& decoded = decoder.first_instruction(code);
  return instructions_[address] = {address, address + decoded.size, &decoded};
}

}  // namespace hipsim
