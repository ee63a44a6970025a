#include "runtime/registry.hpp"

#include <algorithm>

#include "loader/bundle.hpp"

namespace hipsim {

CodeObject& Module::object(const Target& target) {
  return object_ ? *object_ : object_.emplace(find_code_object(bundle_, target, decompressed_));
}

Program& Module::program(Hardware& hardware, int device) {
  const CodeObject& code = object(hardware.settings.target);
  return programs_.try_emplace(device, code, hardware.memory, device).first->second;
}

const Function* Registry::find_function(const void* host_address, const Target& target) {
  const auto known = launched_.find(host_address);
  if (known != launched_.end()) return &known->second;
  const auto symbol = std::ranges::find(kernels, host_address, &Symbol::host_address);
  if (symbol == kernels.end()) return nullptr;
  Function function{symbol->module, symbol->module->object(target).kernel(symbol->name)};
  return &launched_.emplace(host_address, std::move(function)).first->second;
}

const Symbol* Registry::find_variable(const void* host_address) const {
  const auto symbol = std::ranges::find(variables, host_address, &Symbol::host_address);
  return symbol != variables.end() ? &*symbol : nullptr;
}

}  // namespace hipsim
