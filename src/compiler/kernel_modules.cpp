#include "cts/compiler/kernel_modules.hpp"

#include <algorithm>
#include <memory>

#include "cts/errors.hpp"
#include "cts/parallel.hpp"
#include "kernel_group.hpp"

namespace cts {
namespace {

// Starting the compiler costs as much as a few dozen kernels, and its time grows with the square of
// many hundreds.
constexpr std::size_t fewest_keys = 16;
constexpr std::size_t most_keys = 400;

// The kernels that are wanted of one group.
struct Request {
  std::vector<KernelId> ids = {};
  std::unique_ptr<KernelGroup> group = {};
  std::vector<KernelKey> missing = {};
  std::string trouble = {};  // the first, which stands for all that are left unbuilt
};

struct Piece {
  Request* request;
  Members keys;
};

std::string trouble_in(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const MachineError& error) {
    return error.what();
  }
}

std::vector<Request> requests_for(const Compiler& compiler, const std::set<KernelId>& ids,
                                  const std::string& data_directory) {
  std::map<KernelId, std::size_t> places;
  std::vector<Request> requests;
  for (const KernelId& id : ids) {
    const auto [place, is_new] =
        places.emplace(KernelId{id.topic, 0, id.headers, id.any_memory}, requests.size());
    if (is_new) requests.emplace_back();
    requests[place->second].ids.push_back(id);
  }
  in_parallel(requests.size(), cores(), [&](std::size_t i) {
    Request& request = requests[i];
    request.trouble = trouble_in([&] {
      request.group = std::make_unique<KernelGroup>(compiler, request.ids.front(), data_directory);
    });
  });
  return requests;
}

// Each cache is locked once, and in the same order by every process, or two could wait for good.
void load_caches(std::vector<Request>& requests) {
  std::map<std::string, Request*> by_folder;
  for (Request& request : requests) {
    if (!request.group) continue;
    const auto [first, is_new] = by_folder.emplace(request.group->folder(), &request);
    if (is_new) continue;
    std::vector<KernelId>& ids = first->second->ids;
    ids.insert(ids.end(), request.ids.begin(), request.ids.end());
    request = {};
  }
  for (const auto& entry : by_folder) {
    Request& request = *entry.second;
    std::set<KernelKey> keys;
    for (const KernelId& id : request.ids) keys.insert(id.key);
    request.trouble = trouble_in([&] { request.missing = request.group->load(keys); });
  }
}

std::vector<Piece> pieces_of(std::vector<Request>& requests) {
  std::vector<Piece> pieces;
  for (Request& request : requests) {
    Members rest = request.missing;
    const auto pieces_with = [&](std::size_t keys) { return (rest.size() + keys - 1) / keys; };
    std::size_t count =
        std::max(pieces_with(most_keys), std::min(cores(), pieces_with(fewest_keys)));
    for (; count > 0; --count) {
      pieces.push_back({&request, rest.first(rest.size() / count)});
      rest = rest.subspan(rest.size() / count);
    }
  }
  return pieces;
}

}  // namespace

std::map<KernelId, CompiledKernel> compile_kernels(
    const Compiler& compiler, const std::set<KernelId>& ids, const std::string& data_directory,
    const std::function<void(std::size_t done, std::size_t total)>& progress) {
  std::vector<Request> requests = requests_for(compiler, ids, data_directory);
  load_caches(requests);
  const std::vector<Piece> pieces = pieces_of(requests);

  std::size_t done = 0;
  std::size_t total = 0;
  for (const Piece& piece : pieces) total += piece.keys.size();
  progress(done, total);
  std::mutex mutex;
  in_parallel(pieces.size(), cores(), [&](std::size_t i) {
    const Piece& piece = pieces[i];
    const std::string trouble = trouble_in([&] { piece.request->group->build(piece.keys); });
    const std::scoped_lock lock(mutex);
    if (piece.request->trouble.empty()) piece.request->trouble = trouble;
    progress(done += piece.keys.size(), total);
  });

  std::map<KernelId, CompiledKernel> kernels;
  for (const Request& request : requests) {
    const CompiledKernel unbuilt{.trouble = request.trouble};
    for (const KernelId& id : request.ids) {
      kernels[id] = request.group ? request.group->find(id.key).value_or(unbuilt) : unbuilt;
    }
  }
  return kernels;
}

}  // namespace cts
