// Fat binaries, as clang's "Clang Offload Bundler" describes them.
#pragma once

#include <string>
#include <vector>

#include "loader/bytes.hpp"
#include "target.hpp"

namespace hipsim {

// The code is sound, but for another architecture.
class OtherTarget : public Refusal {
  using Refusal::Refusal;
};

// Returns the code object that runs on the target. An image is a bundle or a bare code object. If
// it is compressed, the result lies in `storage`.
Bytes find_code_object(Bytes image, const Target& target, std::string& storage);
// The same for an image in the program's memory, whose size only its headers give.
Bytes find_code_object(const char* image, const Target& target, std::string& storage);
std::string copy_code_object(const char* image, const Target& target);

// The bundles, if any, of a program or a library for the host. Any other file has to be one
// image.
std::vector<Bytes> images_in(Bytes file);

}  // namespace hipsim
