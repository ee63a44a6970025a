"""test_categories.yaml, which describes the levels to TheRock, against what ctest does."""

import json
import re

import yaml

from cts.ctest.ctest_options import LEVEL_LABELS


def test_the_installed_file_agrees_with_ctests_labels(miniature, tmp_path):
    miniature.run("cmake", "--install", miniature.build, "--prefix", tmp_path)
    described = yaml.safe_load((tmp_path / "test_categories.yaml").read_text())
    categories = described["test_categories"]
    timeouts = described["execution_settings"]["category_timeouts"]
    assert list(categories) == list(timeouts) == list(LEVEL_LABELS)

    listing = miniature.run("ctest", "--test-dir", tmp_path, "--show-only=json-v1").stdout
    labels = {test["name"]: item["value"] for test in json.loads(listing)["tests"]
              for item in test["properties"] if item["name"] == "LABELS"}
    for name, category in categories.items():
        assert category["labels"] == [name]
        matched = {test for test in labels
                   if any(re.fullmatch(pattern, test) for pattern in category["test_patterns"])}
        assert matched == {test for test in labels if name in labels[test]} != set()
