#include "semantics.hpp"

#include "cts/catalog/numbers.hpp"

namespace cts::values {

Bits value_after(const KernelSpec& kernel, const Step& step, Bits old) {
  const ApiInfo& api = info(kernel.api);
  if (api.is_load_or_store()) return (step.flags & Step::stores) != 0 ? step.operand : old;
  const OperationInfo& operation = info(api.operation);
  const Format format = info(kernel.type).format;
  if (info(kernel.type).elements == 1)
    return operation.reference(format, old, step.operand, step.expected);
  const auto half = [&](unsigned element) {
    return operation.reference(format, element_of(format, old, element),
                               element_of(format, step.operand, element), 0);
  };
  return half(0) | half(1) << format.width;
}

Result result_of(const KernelSpec& kernel, const Step& step, Bits old) {
  if (!records_result(kernel, step)) return untouched_result;
  const ApiInfo& api = info(kernel.api);
  return {api.returns == Returns::new_value ? value_after(kernel, step, old) : old,
          api.returns_flag() && old == step.expected};
}

}  // namespace cts::values
