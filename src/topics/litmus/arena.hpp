// The memory and the launches of one litmus case.
#pragma once

#include "cts/gpu/gpu.hpp"
#include "plan.hpp"

namespace cts::litmus {

// What a kernel needs of the memory.
struct Contents {
  std::size_t location_words;
  std::size_t report_bytes;
  std::vector<Word> initial_values = {};  // if they are not all initial_word
};

class Arena {
 public:
  // Throws DeviceError or Unavailable.
  Arena(Gpu& gpu, const Arrangement& arrangement, const Plan& plan, Contents contents);

  // Returns the reports of the host's thread, if there is one.
  std::vector<std::uint8_t> run(const Kernel& kernel, const Arguments& parameters) const;

  // What the last run left.
  template <class Element>
  std::vector<Element> reports() const {
    return gpu_.download<Element>(reports_, contents_.report_bytes / sizeof(Element));
  }
  std::vector<Word> locations() const {
    return gpu_.download<Word>(locations_, contents_.location_words);
  }

 private:
  Buffer& buffer_for(std::string_view name, Memory memory = Memory::device) const;
  void wait_for(int device_index) const;
  void reset() const;
  void launch(const Kernel& kernel, int device_index, Arguments parameters, unsigned threads) const;

  Gpu& gpu_;
  const Arrangement& arrangement_;
  const Plan& plan_;
  Contents contents_;
  Buffer& locations_;
  Buffer& progress_;
  Buffer& roles_ = buffer_for("litmus roles");
  Buffer& reports_ = buffer_for("litmus reports");
  Buffer& scratch_ = buffer_for("litmus scratch");
  std::size_t progress_bytes_;
};

}  // namespace cts::litmus
