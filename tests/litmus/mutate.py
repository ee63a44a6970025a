"""Spoils the litmus kernels' machine code, and says which mutants fail on weak memory.

A mutant lacks one wait, invalidate, write-back or scope bit, wherever that has the same role in
one code object. The executable's fat binaries must not be compressed.
"""

import argparse
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

TESTS = ",".join(f"[memorder][{function}]" for function in (
    "__hip_atomic_store", "__hip_atomic_fetch_add", "__builtin_amdgcn_fence"))
BUNDLE = b"__CLANG_OFFLOAD_BUNDLE__"
NO_OPERATION = struct.pack("<I", 0xbf800000)
NARROWER = {" glc": "", " dlc": "", " sc0": "", " sc1": "", " scope:SCOPE_SE": "",
            "SCOPE_DEV": "SCOPE_SE", "SCOPE_SYS": "SCOPE_DEV"}
KINDS = {"invalidate": r"buffer_\w*inv|global_inv", "write-back": r"buffer_wbl2|global_wb",
         "load": r"global_load", "store": r"global_store", "atomic": r"global_atomic",
         "LDS access": r"ds_", "branch": r"s_c?branch|s_endpgm"}
SYSTEM = r"sc0 sc1|SCOPE_SYS"
WAIT = r"s_wait(cnt vmcnt|cnt_vscnt|_loadcnt|_storecnt)"


def code_objects(image, processor):
    """The offset and the bytes of each one that has litmus kernels."""
    for bundle in re.finditer(BUNDLE, image):
        position = bundle.end() + 8
        for _ in range(struct.unpack_from("<Q", image, bundle.end())[0]):
            offset, size, length = struct.unpack_from("<3Q", image, position)
            position += 24 + length
            code = image[bundle.start() + offset:][:size]
            if processor.encode() in image[position - length:position] and b"litmus" in code:
                yield bundle.start() + offset, code


def disassemble(code, llvm, scratch):
    """Each instruction's offset in the file, its size and its text."""
    (scratch / "code").write_bytes(code)
    listing = subprocess.check_output([llvm / "llvm-objdump", "-d", scratch / "code"], text=True)
    lines = re.findall(r"^\t(.*?) *// (\w+):((?: [0-9A-F]{8})+)", listing, re.MULTILINE)
    first = b"".join(struct.pack("<I", int(word, 16)) for line in lines[:64]
                     for word in line[2].split())
    shift = code.index(first) - int(lines[0][1], 16)
    return [(int(address, 16) + shift, 4 * len(words.split()), text)
            for text, address, words in lines]


def kind_of(text):
    return next((kind for kind, pattern in KINDS.items() if re.match(pattern, text)), None)


def scope_of(text):
    return "".join(re.findall(r" (?:glc|dlc|sc[01]|scope:\w+)", text))


def changes_of(instructions):
    """Each change as its role, the instruction's offset and size, and the new text or None."""
    texts = [text for _, _, text in instructions]
    has_result = False
    for index, (offset, size, text) in enumerate(instructions):
        kind = kind_of(text)
        if re.match(WAIT, text):
            following = next(later for later in texts[index:index + 9999] if kind_of(later))
            # Such a mutant is stopped at the register's use, whatever the order of memory.
            guards = has_result and not re.search("vscnt|storecnt", text)
            has_result &= not guards or re.search(r"\([1-9]|0x[1-9]", text) is not None
            if kind_of(following) in ("invalidate", "store", "atomic", "load"):
                wait = re.sub(r"\(.*| null.*| 0x.*", "", text)
                yield (f"no {wait} before {kind_of(following)}{scope_of(following)}"
                       + (", which a register needs too" if guards else "")), offset, size, None
        if kind in ("invalidate", "write-back"):
            yield f"no {text}", offset, size, None
        if kind in (None, "branch", "LDS access"):
            continue
        returns = kind == "atomic" and re.search(" glc| sc0|RETURN", text) is not None
        has_result |= kind == "load" or returns
        role = text if kind in ("invalidate", "write-back") else kind + scope_of(text)
        if returns:
            role = re.sub(" glc| sc0", "", role)
        for bit, narrower in NARROWER.items():
            if bit in role:
                yield (f"{role} becomes {role.replace(bit, narrower)}", offset, size,
                       text.replace(bit, narrower))


def assemble(texts, llvm, processor):
    listing = subprocess.check_output(
        [llvm / "llvm-mc", "-triple=amdgcn", f"-mcpu={processor}", "-show-encoding"],
        input="\n".join(texts), text=True)
    return {text: bytes(int(byte, 16) for byte in encoding.split(","))
            for text, encoding in zip(texts, re.findall(r"encoding: \[(.*)\]", listing))}


def mutants_of(code, options, scratch):
    """The spoiled code object for each role."""
    instructions = disassemble(code, options.llvm, scratch)
    texts = [text for *_, text in instructions]
    # Tests on shared memory need none of these instructions.
    if any(kind_of(text) == "LDS access" for text in texts):
        return []
    # Without tests at system scope, such accesses only bring the threads together.
    has_system = any(kind_of(text) == "invalidate" and re.search(SYSTEM, text) for text in texts)
    changes = [change for change in changes_of(instructions)
               if has_system or not re.search(SYSTEM, change[0])]
    encodings = assemble(list({text for *_, text in changes if text}), options.llvm, options.arch)
    mutants = defaultdict(lambda: bytearray(code))
    for role, offset, size, text in changes:
        encoding = encodings[text] if text else NO_OPERATION * (size // 4)
        mutants[role][offset:offset + size] = encoding
    return sorted(mutants.items())


def fate_of(suite, options):
    """How the tests fail, or None if they pass."""
    run = subprocess.run([options.hipsim, "--arch", options.arch, "--devices", "2", "--memory",
                          "weak", "--", suite, "--level", "standard", "--abort", TESTS],
                         stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if run.returncode == 0:
        return None
    for sign, fate in ("before the wait", "missing wait"), ("forbidden-outcome", "forbidden"):
        if sign in run.stdout:
            return fate
    sys.exit(f"the tests failed, but not for a mutant's reasons:\n{run.stdout[-2000:]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hipsim", type=Path)
    parser.add_argument("suite", type=Path)
    parser.add_argument("arch")
    parser.add_argument("llvm", type=Path, help="the directory of llvm-objdump and llvm-mc")
    options = parser.parse_args()
    if fate_of(options.suite, options):
        sys.exit("the tests fail without any mutant")
    fates = []
    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory)
        suite = Path(shutil.copy(options.suite, scratch))

        def write(offset, code):
            with suite.open("r+b") as file:
                file.seek(offset)
                file.write(code)

        for number, (offset, code) in enumerate(code_objects(suite.read_bytes(), options.arch)):
            for role, mutant in mutants_of(code, options, scratch):
                write(offset, mutant)
                fates.append(fate_of(suite, options))
                print(f"{fates[-1] or 'SURVIVES':<13} object {number}: {role}", flush=True)
            write(offset, code)
    if not fates:
        sys.exit(f"{options.suite} has no uncompressed litmus kernels for {options.arch}")
    print(f"{len(fates) - fates.count(None)} of {len(fates)} mutants fail")


main()
