#include "cts/compiler/narrow.hpp"

namespace cts {

void narrow(Members members, const Finished& result,
            const std::function<Finished(Members)>& compile,
            const std::function<void(Members, const Finished&)>& settle) {
  if (result.status == 0 || members.size() == 1) return settle(members, result);
  const Members first = members.first(members.size() / 2);
  const Members second = members.subspan(first.size());
  const Finished of_first = compile(first);
  const Finished of_second = compile(second);
  if (of_first.status == 0 && of_second.status == 0) return settle(members, result);
  narrow(first, of_first, compile, settle);
  narrow(second, of_second, compile, settle);
}

}  // namespace cts
