#include "runner/tests/test.hpp"

#include <algorithm>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>

#include "runner/options/tables.hpp"

namespace cts {
namespace {

thread_local std::function<void(const CaseLister&)> current_receiver;

}  // namespace

void receive_listers(std::function<void(const CaseLister&)> receiver) {
  current_receiver = std::move(receiver);
}

void list_cases(const CaseLister& lister) { current_receiver(lister); }

std::vector<Case> Test::cases(const Setup& setup) const {
  std::vector<Case> cases;
  receive_listers([&](const CaseLister& lister) {
    std::ranges::move(lister(setup), std::back_inserter(cases));
  });
  handle_->invoke();
  std::erase_if(
      cases, [&](const Case& each) { return !setup.options.selects_case(each.parameters.name()); });
  return cases;
}

bool Test::has_tag(const std::string& tag) const {
  return std::ranges::count(info().tags, Catch::Tag(tag)) > 0;
}

std::vector<std::string> Test::tags_among(std::vector<std::string> tags) const {
  std::erase_if(tags, [&](const std::string& tag) { return !has_tag(tag); });
  return tags;
}

std::string_view Test::topic() const {
  for (const std::string& topic : gate_table().topics) {
    if (has_tag(topic)) return topic;
  }
  return {};
}

std::string_view Test::source() const {
  const std::string_view file = info().lineInfo.file;
  const std::size_t unit = file.rfind("unit/");
  return file.substr(unit == file.npos ? 0 : unit);
}

unsigned Test::shard_key() const {
  unsigned key = 0;
  for (const unsigned char byte : name().substr(0, name().find(" - "))) {
    key = (key * 257 + byte) % 1'000'003;
  }
  return key;
}

void strip_function_tags() {
  const Catch::StringRef prefix = "fn:";
  for (Catch::TestCaseInfo* test : Catch::getRegistryHub().getTestCaseRegistry().getAllInfos()) {
    for (Catch::Tag& tag : test->tags) {
      if (tag.original.substr(0, prefix.size()) != prefix) continue;
      tag.original = tag.original.substr(prefix.size(), tag.original.size());
    }
  }
}

}  // namespace cts
