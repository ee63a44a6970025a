// Fat binaries, as clang's "Clang Offload Bundler" describes them.
#pragma once

#include <string>

#include "loader/bytes.hpp"
#include "target.hpp"

namespace hipsim {

// The code is sound, but for another architecture.
class OtherTarget : public Refusal {
  using Refusal::Refusal;
};

// Returns the code object that runs on the target. If the bundle is compressed, that lies in
// `storage`.
Bytes find_code_object(const char* bundle, const Target& target, std::string& storage);

// The same for an image that may also be a bare code object.
std::string copy_code_object(const char* image, const Target& target);

}  // namespace hipsim
