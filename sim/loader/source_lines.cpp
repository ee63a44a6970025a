#include "loader/source_lines.hpp"

#include <algorithm>

#include "loader/comgr.hpp"

namespace hipsim {

std::vector<std::string> source_lines(Bytes code_object, u64 address) {
  amd_comgr_data_t data{};
  HIPSIM_COMGR(amd_comgr_create_data)(AMD_COMGR_DATA_KIND_EXECUTABLE, &data);
  HIPSIM_COMGR(amd_comgr_set_data)(data, code_object.size(), code_object.data());
  const auto keep = [](const char* text, void* kept) { *static_cast<std::string*>(kept) += text; };
  std::string frames;
  amd_comgr_symbolizer_info_t symbolizer{};
  if (HIPSIM_COMGR(amd_comgr_create_symbolizer_info)(data, keep, &symbolizer) ==
      AMD_COMGR_STATUS_SUCCESS) {
    HIPSIM_COMGR(amd_comgr_symbolize)(symbolizer, address, true, &frames);
    HIPSIM_COMGR(amd_comgr_destroy_symbolizer_info)(symbolizer);
  }
  HIPSIM_COMGR(amd_comgr_release_data)(data);

  // A frame is "FUNCTION at FILE:LINE:COLUMN", with "??" for an unknown file.
  std::vector<std::string> lines;
  for (const std::string& frame : split(frames, '\n')) {
    constexpr std::string_view separator = " at ";
    // The function's name may have a "(lambda at FILE:LINE:COLUMN)" in it.
    const auto is_in_parentheses = [&](std::size_t position) {
      const std::string_view before(frame.data(), position);
      return std::ranges::count(before, '(') > std::ranges::count(before, ')');
    };
    std::size_t found = frame.find(separator);
    while (found != frame.npos && is_in_parentheses(found))
      found = frame.find(separator, found + 1);
    if (found == std::string::npos) continue;
    const std::string place = frame.substr(found + separator.size());
    if (!place.starts_with("??")) lines.push_back(place.substr(0, place.rfind(':')));
  }
  return lines;
}

}  // namespace hipsim
