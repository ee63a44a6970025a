"""Gives a case of a version 1 file the fields of version 2.

Version 1 had them only in names, messages and TOML text, and nothing else reads those. The words
below are those of release 0.1.0, so they never change.
"""

from __future__ import annotations

import json
import re
from functools import lru_cache
from typing import Any

_FUNCTION = re.compile(r"__(?:hip|scoped)_atomic_[a-z_]*[a-z]|__builtin_amdgcn_fence|"
                       r"__threadfence(?:_block|_system)?|"
                       r"(?:safeA|unsafeA|a)tomic[A-Z][A-Za-z]*(?:_system)?")
_DECORATION = re.compile(r"^__[a-z]+_atomic_(fetch_)?|^[a-z]*[Aa]tomic|"
                         r"(_fetch|_n|_strong|_weak|_system|NoRet)$")
_SYNONYMS = {"cas": "compare-exchange", "compare_exchange": "compare-exchange", "exch": "exchange",
             "uinc": "inc", "udec": "dec"}
# A value is one word, or a type of several.
_PARAMETER = re.compile(r"(?<!\S)([a-z][\w-]*)=(\S+(?: (?:char|short|int|long)(?!\S))*)")
_SWITCHES = ("weak", "volatile", "any-memory")
_NEGATIVE_CALL = re.compile(r"(\w+): (.*)", re.DOTALL)
_SEVERAL_CALLS = ("every call", "other lines", "valid calls")
_WORKLOAD = re.compile(r"_Collective_(\w+?)(?:_Positive)? - ")
_BROKEN_RULES = re.compile(r"breaks \{(.*?)\}")
_DRAFT_LINE = re.compile(r'^(\w+) = (\[".*"\]|".*")', re.MULTILINE)

# The first code whose pattern is in the message counts.
_REASONS = {
    "skip": {
        "no-compiler": "^the build's compiler",
        "headers-unusable": "^the device library|no runtime headers|cannot compile the headers",
        "function-absent": "does not have this|has no cluster scope|required from|came with clang|"
                           "lacks this wrapper|is for AMD GPUs|^left out by|finds no hip_bf16",
        "no-clusters": "has no clusters",
        "no-peer": "no second GPU|no peer GPU",
        "no-managed-memory": "managed memory$",
        "no-link-atomics": "reports no atomics",
        "memory-unavailable": "offers no fine-grained",
        "not-promised": "^AMD documents",
        "never-met": "never met",
        "no-hiprtc": "has no hipRTC",
        "no-rules": "has no machine-code rules",
        "option-absent": "has no -fatomic|^the compiler ignores",
        "unreadable-code": "^without optimization|follow no calls|is not recognised",
        "cut-short": "ended the process",
    },
    "pass": {
        "unconfirmed": "^unconfirmed",
        "not-gated-right": "^not gated, and the results were right",
        "not-gated-wrong": "^not gated, and the results were wrong",
        "diagnostic-changed": "^this release accepts|^taken for a new wording",
        "header-warning": "^hipRTC warns",
        "unknown-scope": "^the IR gives a scope",
        "not-timed": "^checked and not timed",
        "unspecified": "added up first|were flushed|counted as equal|NaN in memory",
    },
}


@lru_cache(maxsize=None)
def _function_in(text: str) -> str:
    found = _FUNCTION.search(text)
    return found[0] if found else ""


@lru_cache(maxsize=None)
def _operation_of(function: str) -> str:
    word = _DECORATION.sub("", function).lower()
    return "fence" if "fence" in word else _SYNONYMS.get(word, word)


@lru_cache(maxsize=None)
def _parameters_in(name: str) -> dict[str, str]:
    call = _NEGATIVE_CALL.fullmatch(name)
    if call:
        return {"source": call[1], "call": call[2]}
    parameters = dict(_PARAMETER.findall(name))
    words = name.split(" ")
    if "through" in parameters:
        parameters["litmus"] = words[0]
    if words[0] in ("ir", "code"):
        parameters["stage"] = words[0]
    if name.startswith(_SEVERAL_CALLS):
        parameters["call"] = " ".join(words[:2])
    return {**parameters, **{word: "yes" for word in _SWITCHES if word in words}}


@lru_cache(maxsize=None)
def _parameters_of_test(test: str) -> dict[str, str]:
    """What follows the dash is a type, or else the function that the test is for."""
    last = test.partition(" - ")[2]
    workload = _WORKLOAD.search(test)
    return {**({"type": last} if last and not _function_in(last) else {}),
            **({"workload": workload[1]} if workload else {})}


@lru_cache(maxsize=None)
def _reason_for(verdict: str, message: str) -> str:
    return next((code for code, pattern in _REASONS[verdict].items()
                 if re.search(pattern, message)), "other")


def _draft_of(toml: str) -> dict[str, Any]:
    """Each line of it has a text, or a list of one, that is written as in JSON."""
    lines = _DRAFT_LINE.findall(toml)
    try:
        draft = {key: json.loads(value) for key, value in lines}
    except ValueError:
        draft = {}
    if len(draft) != toml.rstrip("\n").count("\n"):
        raise ValueError("'known_issue_draft' is damaged")
    return draft


def upgrade(case: dict[str, Any]) -> None:
    """Raises ValueError for a draft that is damaged."""
    test, name, verdict = case["test"], case["case"], case["verdict"]
    message = case.get("message", "")
    if name not in ("*", ""):
        parameters = {**_parameters_of_test(test), **_parameters_in(name)}
        function = ("call" not in parameters and _function_in(name)) or _function_in(test)
        if function:
            case.update(function=function, operation=_operation_of(function))
        if parameters:
            case["parameters"] = parameters
    if verdict == "skip" or (verdict == "pass" and message):
        case["reason"] = _reason_for(verdict, message)
    broken = _BROKEN_RULES.match(message)
    if broken:
        case["rules"] = broken[1].split(", ")
    if "known_issue_draft" in case:
        case["draft"] = _draft_of(case.pop("known_issue_draft"))
