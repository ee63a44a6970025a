#include "loader/disassembler.hpp"

#include <algorithm>

#include "loader/comgr.hpp"

namespace hipsim {
namespace {

struct Request {
  Bytes code;
  Disassembly result;
};

u64 read_code(u64 from, char* to, u64 size, void* request) {
  const Bytes code = static_cast<Request*>(request)->code;
  return code.copy(to, size, std::min<u64>(from, code.size()));
}

void keep_text(const char* text, void* request) {
  std::string_view line = text;
  line = line.substr(0, std::min(line.find("//"), line.find(';')));
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  static_cast<Request*>(request)->result.text = line.substr(0, line.find_last_not_of(" \t\n") + 1);
}

void ignore_branch_target(u64 /*address*/, void* /*request*/) {}

}  // namespace

Disassembler::Disassembler(const Target& target) {
  // Features change no encoding, and comgr 2.4 garbles a list of two.
  const std::string isa = join("amdgcn-amd-amdhsa--", target.architecture().name);
  amd_comgr_disassembly_info_t info{};
  if (HIPSIM_COMGR(amd_comgr_create_disassembly_info)(isa.c_str(), read_code, keep_text,
                                                      ignore_branch_target,
                                                      &info) != AMD_COMGR_STATUS_SUCCESS) {
    give_up(HIPSIM_COMGR_LIBRARY " is too old to decode ", target.architecture().name,
            "; install ROCm 7 or later, with its comgr, and build hipsim against that");
  }
  handle_ = info.handle;
  destroy_ = [destroy = HIPSIM_COMGR(amd_comgr_destroy_disassembly_info), info] { destroy(info); };
}

Disassembly Disassembler::first_instruction(Bytes code) const {
  static const auto disassemble = HIPSIM_COMGR(amd_comgr_disassemble_instruction);
  Request request{code, {}};
  if (disassemble({handle_}, 0, &request, &request.result.size) != AMD_COMGR_STATUS_SUCCESS) {
    return {join(".long ", hex(read_at<u32>(code, 0))), 0};
  }
  return request.result;
}

}  // namespace hipsim
