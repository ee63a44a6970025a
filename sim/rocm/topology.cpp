#include "rocm/topology.hpp"

#include <fstream>

#include "machine/scheduler.hpp"

namespace hipsim::rocm {
namespace {

namespace fs = std::filesystem;

using Properties = std::vector<std::pair<std::string_view, u64>>;

constexpr u64 first_simd = 0x80001000;

void write(const fs::path& file, const std::string& text) {
  create_directories(file.parent_path());
  if (!(std::ofstream(file) << text << std::flush)) give_up("cannot write ", file.string());
}

std::string lines(const Properties& properties) {
  std::string text;
  for (const auto& [name, value] : properties) text += join(name, ' ', value, '\n');
  return text;
}

Properties gpu_properties(const Settings& settings) {
  const Target& target = settings.target;
  constexpr u64 wide_doorbells = 2 << 12;
  constexpr u64 sramecc = 1 << 26;
  const Architecture& architecture = target.architecture();
  const IsaVersion version = isa_version(architecture);
  const bool has_sramecc = target.id().find("sramecc+") != std::string::npos;
  // From gfx10 on, HIP counts pairs of compute units.
  const u64 units_in_a_pair = architecture.major >= 10 ? 2 : 1;
  const u64 units = settings.compute_units * units_in_a_pair;
  const u64 simds = 4 / units_in_a_pair;
  return {{"simd_count", units * simds},
          {"simd_per_cu", simds},
          {"cu_per_simd_array", units},
          {"array_count", 1},
          {"simd_arrays_per_engine", 1},
          {"num_xcc", 1},
          {"simd_id_base", first_simd},
          {"wave_front_size", architecture.wave_size},
          {"max_waves_per_simd", threads_per_compute_unit / architecture.wave_size / 4},
          {"max_slots_scratch_cu", 32},
          {"lds_size_in_kb", architecture.lds_kibibytes},
          {"gfx_target_version", version.major * 10000 + version.minor * 100 + version.stepping},
          {"capability", wide_doorbells | (has_sramecc ? sramecc : 0)},
          {"vendor_id", 0x1002},
          {"device_id", 0xffff},
          {"location_id", 256},
          {"unique_id", 1},
          {"drm_render_minor", 128},
          {"num_cp_queues", 24},
          {"max_engine_clk_fcompute", 1000},
          {"fw_version", 200},
          {"mem_banks_count", 1},
          {"caches_count", 2},
          {"io_links_count", 1}};
}

}  // namespace

IsaVersion isa_version(const Architecture& architecture) {
  const auto digits =
      static_cast<u32>(std::stoul(std::string(architecture.name.substr(3)), nullptr, 16));
  return {static_cast<u32>(architecture.major), digits / 16 % 16, digits % 16};
}

void write_topology(const fs::path& root, const Settings& settings) {
  constexpr u64 pcie_link = 2;
  constexpr u64 gpu_data_cache = 9;
  write(root / "generation_id", "1\n");
  write(root / "system_properties",
        lines({{"platform_oem", 0}, {"platform_id", 0}, {"platform_rev", 0}}));
  const std::array<Properties, 2> nodes{
      Properties{{"cpu_cores_count", 1}, {"mem_banks_count", 1}, {"io_links_count", 1}},
      gpu_properties(settings)};
  for (u64 node = 0; node < nodes.size(); ++node) {
    const fs::path folder = root / "nodes" / std::to_string(node);
    // The host's is 0, and a GPU's has to be one more than its node.
    write(folder / "gpu_id", node == 0 ? "0\n" : "2\n");
    write(folder / "properties", lines(nodes[node]));
    write(folder / "mem_banks/0/properties",
          lines({{"heap_type", node}, {"size_in_bytes", Memory::capacity}, {"width", 64}}));
    write(folder / "io_links/0/properties", lines({{"type", pcie_link},
                                                   {"node_from", node},
                                                   {"node_to", 1 - node},
                                                   {"weight", 20},
                                                   {"flags", 1}}));
  }
  for (const u64 level : {1, 2}) {
    write(root / "nodes/1/caches" / std::to_string(level - 1) / "properties",
          lines({{"processor_id_low", first_simd},
                 {"level", level},
                 {"size", level == 1 ? 32 : 4096},
                 {"cache_line_size", 128},
                 {"type", gpu_data_cache}}) +
              "sibling_map 1,0,0,0\n");
  }
}

}  // namespace hipsim::rocm
