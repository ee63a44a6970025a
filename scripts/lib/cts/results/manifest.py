"""The tests that a run must finish. It is written first, and the results are judged by it."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Collection, Sequence

from cts.console import Refusal, plural
from cts.results import shards
from cts.results.fields import NUMBER, Json, check_fields, check_version, is_texts

FORMAT = "hip-atomics-cts-manifest"
VERSION = 1
FILE_NAME = "manifest.json"
_FIELDS = {"selection": list, "share": list, "shard": str, "required": dict, "gpus": list,
           "once": list, "duration": NUMBER, "build": str, "variables": dict, "filters": list,
           "topics": list}


@dataclass
class Manifest:
    selection: list[str]  # the tests of the whole run, with their types
    share: list[str] | None = None  # those of this part, if it is only a part
    shard: str = ""
    required: dict[str, list[str]] = field(default_factory=dict)  # each --require tag's tests
    gpus: list[int] = field(default_factory=list)  # each of these owes every test...
    once: list[str] = field(default_factory=list)  # ...but these, which use no GPU
    duration: float = 0  # a timed run owes its time instead of every test
    build: str = ""
    variables: dict[str, str] = field(default_factory=dict)
    filters: list[str] = field(default_factory=list)
    topics: list[str] = field(default_factory=list)  # that those ask for by name

    @property
    def owed(self) -> list[str]:
        return self.selection if self.share is None else self.share

    def to_json(self) -> Json:
        return {key: value for key, value in asdict(self).items() if value is not None}

    def write(self, directory: Path) -> None:
        partial = directory / "manifest.partial"
        partial.write_text(json.dumps({"format": FORMAT, "version": VERSION, **self.to_json()}))
        partial.replace(directory / FILE_NAME)


def from_json(value: Json) -> Manifest:
    """Raises ValueError."""
    check_fields(value, {"selection": list}, "the manifest")
    check_fields(value, _FIELDS, "the manifest", required=False)
    manifest = Manifest(**{key: value[key] for key in _FIELDS if key in value})
    texts = (manifest.selection, manifest.owed, manifest.once, [*manifest.variables.values()],
             manifest.filters, manifest.topics, *manifest.required.values())
    if not (all(map(is_texts, texts)) and all(isinstance(gpu, int) for gpu in manifest.gpus)
            and shards.is_shard(manifest.shard or "1/1")):
        raise ValueError("the manifest is damaged")
    return manifest


def read_manifest(directory: Path) -> Manifest | None:
    path = directory / FILE_NAME
    if not path.exists():
        return None
    try:
        value = json.loads(path.read_bytes())
        if not isinstance(value, dict) or value.get("format") != FORMAT:
            raise ValueError("not a manifest of hip-atomics-cts")
        check_version(value.get("version"), VERSION, "the manifest")
        return from_json(value)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path}: {error}") from None


def some_tests(tests: Collection[str]) -> str:
    return f"{plural(len(tests), 'test')} ({min(tests)}{', ...' if len(tests) > 1 else ''})"


def join(parts: Sequence[Manifest]) -> tuple[Manifest | None, list[str]]:
    """The parts as one, and what keeps them from ever being one run."""
    if not parts:
        return None, []
    first = parts[0]
    alike = all(set(part.selection) == set(first.selection) for part in parts)
    joined = Manifest(first.selection, [test for part in parts for test in part.owed],
                      required={tag: tests for part in parts
                                for tag, tests in part.required.items()},
                      filters=first.filters,
                      topics=sorted({topic for part in parts for topic in part.topics}))
    return joined, [] if alike else ["the shards are of different runs: they select other tests"]


def gaps(joined: Manifest) -> list[str]:
    """What keeps the shares of these parts from being the whole selection, once."""
    shares = Counter(joined.owed)
    groups = {"no shard has": [test for test in joined.selection if not shares[test]],
              "several shards have": [test for test, count in shares.items() if count > 1]}
    return [f"{shards.FLAW} not one run: {how} {some_tests(tests)}"
            for how, tests in groups.items() if tests]
