// --list-unsupported: decodes all of a file's code without running it. The launcher calls this.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>

#include "loader/bundle.hpp"
#include "machine/program.hpp"

namespace hipsim {
namespace {

struct Unsupported {
  std::string example;
  u64 count = 0;
};

// By the mnemonic and what hipsim lacks.
using Findings = std::map<std::pair<std::string, std::string>, Unsupported>;

void scan(Bytes code, Decoder& decoder, Findings& findings) {
  while (code.size() >= 4) {
    // Zeros fill the gaps that the linker leaves, and s_code_end those of the compiler.
    if (read_at<u32>(code, 0) == 0) {
      code.remove_prefix(4);
      continue;
    }
    const Decoded& decoded = decoder.first_instruction(code);
    if (!decoded.lack.empty() && decoded.text != "s_code_end") {
      const std::pair key{decoded.text.substr(0, decoded.text.find(' ')), decoded.lack};
      ++findings.try_emplace(key, Unsupported{decoded.text}).first->second.count;
    }
    code.remove_prefix(std::clamp<u64>(decoded.size, 4, code.size()));
  }
}

// Returns whether the file has any GPU code.
bool scan_file(const char* path, const Target& target, Decoder& decoder, Findings& findings) {
  std::string file(std::filesystem::file_size(path), '\0');
  if (!std::ifstream(path).read(file.data(), std::ssize(file))) give_up("cannot read it");
  const std::vector<Bytes> images = images_in(file);
  std::size_t for_others = 0;
  for (const Bytes image : images) {
    std::string storage;
    try {
      scan(named_section(find_code_object(image, target, storage), ".text"), decoder, findings);
    } catch (const OtherTarget&) {
      // A library may build some of its source files for a few architectures only.
      if (++for_others == images.size()) throw;
    }
  }
  return !images.empty();
}

}  // namespace

// Takes a null-terminated list of files. Returns whether hipsim has all their instructions.
extern "C" [[gnu::visibility("default")]] bool hipsim_list_unsupported(char** paths) {
  const Settings settings = import_settings();
  Decoder decoder(settings);
  Findings findings;
  bool has_code = false;
  for (; *paths != nullptr; ++paths) {
    try {
      has_code |= scan_file(*paths, settings.target, decoder, findings);
    } catch (const std::exception& error) {
      rethrow_as(error, *paths, ": ", error.what());
    }
  }
  if (!has_code) give_up("there is no GPU code; name the libraries that have the kernels too");
  for (const auto& [key, found] : findings) {
    std::cout << std::setw(7) << found.count << "  " << found.example << "  (" << key.second
              << ")\n";
  }
  if (findings.empty())
    std::cout << "hipsim has every instruction of the code for " << settings.target.id() << ".\n";
  return findings.empty();
}

}  // namespace hipsim
