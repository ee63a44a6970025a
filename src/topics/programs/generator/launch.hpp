// One launch of a program's kernel: its size, its arguments and its memory.
#pragma once

#include <string>
#include <vector>

#include "cts/catalog/types.hpp"
#include "rows.hpp"

namespace cts::programs {

struct Array {
  enum class Role {
    argument,
    unaliased,  // an argument of which no two threads write one element
    variable,   // a __device__ variable
  };

  std::string name;
  Text type;
  unsigned element_bytes;
  Role role;
  std::vector<unsigned char> bytes = {};

  [[nodiscard]] std::size_t size() const { return bytes.size() / element_bytes; }
  [[nodiscard]] Bits get(std::size_t element) const;
  void set(std::size_t element, Bits value);  // repeated, if the element is wider
};

struct Scalar {
  Text name;
  Text type;
  Bits value;
};

// The kernel's parameters are its arrays that are not variables, and then its scalars.
struct Launch {
  std::string prefix;  // of every symbol
  unsigned blocks = 0;
  unsigned threads = 0;
  std::vector<Array> arrays = {};
  std::vector<Scalar> scalars = {};

  [[nodiscard]] std::string kernel() const { return prefix + "kernel"; }
  Array& add(const std::string& name, Text type, unsigned element_bytes, Array::Role role,
             std::size_t size, Bits fill);
  [[nodiscard]] const Array& array(const std::string& name) const;
  Array& array(const std::string& name);
  [[nodiscard]] Bits scalar(Text name) const;
};

// How large a launch is.
struct Scale {
  unsigned instances;  // copies of the program that run side by side
  unsigned patience;   // looks at a flag before a party gives up
  unsigned launches;
};

inline constexpr Scale simulated_scale{2, 2000, 3};
inline constexpr Scale hardware_scale{32, 20000, 8};

}  // namespace cts::programs
