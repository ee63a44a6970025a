"""Who may include whom."""

import pytest

from cts.development.layers import violations

HEADERS = ("include/cts/text.hpp", "include/cts/catalog/types.hpp", "include/cts/abi/values.hpp",
           "include/cts/runner/options.hpp", "include/cts/gpu/device.hpp", "src/runner/record.hpp",
           "kernels/common/call.hpp", "kernels/litmus/steps.hpp", "src/topics/litmus/plan.hpp",
           "src/topics/values/plan.hpp", "src/topics/values/oracle.hpp", "sim/isa/bits.hpp")


def violations_with(root, source, text):
    for name in (*HEADERS, source):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text if name == source else "")
    return list(violations(root))


@pytest.mark.parametrize("source, allowed, refused", [
    ("include/cts/random.hpp", "cts/text.hpp", "cts/catalog/types.hpp"),
    ("src/catalog/a.cpp", "cts/text.hpp cts/catalog/types.hpp",
     "cts/abi/values.hpp cts/runner/options.hpp cts/gpu/device.hpp"),
    ("include/cts/abi/a.hpp", "cts/catalog/types.hpp values.hpp", "cts/runner/options.hpp"),
    ("src/runner/a.cpp", "record.hpp cts/runner/options.hpp cts/catalog/types.hpp",
     "cts/gpu/device.hpp cts/abi/values.hpp topics/values/plan.hpp"),
    ("src/gpu/a.cpp", "cts/runner/options.hpp cts/abi/values.hpp",
     "topics/values/plan.hpp runner/record.hpp"),
    ("src/topics/litmus/a.cpp", "plan.hpp topics/litmus/plan.hpp cts/gpu/device.hpp vector",
     "topics/values/plan.hpp ../values/plan.hpp oracle.hpp call.hpp runner/record.hpp"),
    ("kernels/litmus/a.hip", "steps.hpp common/call.hpp ../common/call.hpp cts/abi/values.hpp",
     "topics/values/plan.hpp"),
    ("kernels/common/a.hpp", "call.hpp cts/gpu/device.hpp", "../litmus/steps.hpp"),
    ("src/topics/benchmark/a.cpp", "topics/values/plan.hpp", "isa/bits.hpp"),
    ("unit/a.cpp", "topics/values/plan.hpp common/call.hpp", "../sim/isa/bits.hpp"),
    ("sim/a.cpp", "isa/bits.hpp", "cts/text.hpp ../src/topics/values/plan.hpp"),
])
def test_each_layer(tmp_path, source, allowed, refused):
    names = refused.split() + allowed.split()
    found = violations_with(tmp_path, source, "".join(f'#include "{name}"\n' for name in names))
    assert [line.partition(": ")[0] for line in found] == [
        f"{source}:{number + 1}" for number in range(len(refused.split()))]


def test_angle_brackets_hide_nothing(tmp_path):
    assert violations_with(tmp_path, "sim/a.cpp", " # include <cts/text.hpp>\n") == [
        "sim/a.cpp:1: sim may not include include/cts/text.hpp"]


def test_a_new_folder_has_to_be_given_a_layer(tmp_path):
    assert violations_with(tmp_path, "src/shared/a.hpp", "") == ["src/shared/a.hpp: is in no layer"]
