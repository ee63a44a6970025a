#include "launch.hpp"

#include <algorithm>
#include <cstring>

namespace cts::programs {

Bits Array::get(std::size_t element) const {
  Bits value = 0;
  std::memcpy(&value, &bytes[element * element_bytes], std::min<unsigned>(element_bytes, 8));
  return value;
}

void Array::set(std::size_t element, Bits value) {
  for (unsigned done = 0; done < element_bytes; done += 8) {
    std::memcpy(&bytes[element * element_bytes + done], &value, std::min(element_bytes, 8U));
  }
}

Array& Launch::add(const std::string& name, Text type, unsigned element_bytes, Array::Role role,
                   std::size_t size, Bits fill) {
  arrays.push_back({name, type, element_bytes, role});
  Array& added = arrays.back();
  added.bytes.resize(size * element_bytes);
  for (std::size_t i = 0; i < size; ++i) added.set(i, fill);
  return added;
}

const Array& Launch::array(const std::string& name) const {
  return *std::ranges::find(arrays, name, &Array::name);
}

Array& Launch::array(const std::string& name) {
  return *std::ranges::find(arrays, name, &Array::name);
}

Bits Launch::scalar(Text name) const {
  return std::ranges::find(scalars, name, &Scalar::name)->value;
}

}  // namespace cts::programs
