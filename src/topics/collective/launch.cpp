#include "launch.hpp"

namespace cts::collective {

Launcher::Launcher(Gpu& gpu, const Plan& plan, const Kernel& kernel)
    : gpu_(gpu), plan_(plan), kernel_(kernel) {
  gpu_.upload(inputs_, plan.input_image);
}

void Launcher::reset() const { gpu_.upload(arrays_, plan_.image); }

void Launcher::start() const {
  const auto at = [&](const Array& array) -> void* {
    return arrays_.device_pointer() + array.offset;
  };
  const Extents& extents = plan_.extents;
  Arguments values{.inputs = inputs_.device_pointer(),
                   .leaders = static_cast<const Leader*>(at(plan_.leaders)),
                   .outputs = at(plan_.outputs),
                   .partials = at(plan_.partials),
                   .totals = at(plan_.totals),
                   .tickets = at(plan_.tickets),
                   .shared_guards = at(plan_.shared_guards),
                   .signatures = static_cast<std::uint32_t*>(at(plan_.signatures)),
                   .rounds = extents.rounds,
                   .shared_cells = plan_.shared_cells};
  void* arguments[] = {&values};
  const std::size_t shared_bytes = std::size_t{plan_.shared_cells + 2} * info(plan_.type).bytes();
  gpu_.launch(kernel_, {extents.blocks, extents.block_size, 1, shared_bytes, extents.block_height},
              arguments);
}

Image Launcher::collect() const {
  gpu_.synchronize();
  return gpu_.download<unsigned char>(arrays_, plan_.image.size());
}

KernelId kernel_id(Workload workload, Type type) {
  const bool calls_wrapper = workload == Workload::rotating_add || workload == Workload::last_block;
  return {"collective", kernel_key(workload, type),
          calls_wrapper ? Headers::runtime : Headers::none};
}

Outcome launch_and_judge(Gpu& gpu, const Plan& plan, const Kernel& kernel) {
  if (!kernel.exists()) return kernel.instead({});
  const Launcher launcher(gpu, plan, kernel);
  launcher.reset();
  const Image after = [&] {
    const LaunchSlots::Slot slot(gpu.shared().slots, LaunchSlots::large);
    launcher.start();
    return launcher.collect();
  }();
  return judge(plan, after);
}

}  // namespace cts::collective
