"""Optional test data, from the folder that WUZI_TEST_DATA names."""

import json
import os
from pathlib import Path

import pytest

FOLDER = os.environ.get("WUZI_TEST_DATA")
needs_test_data = pytest.mark.skipif(not FOLDER, reason="optional data: set WUZI_TEST_DATA to its folder")


def read_json_lines(name):
    return [json.loads(line) for line in (Path(FOLDER) / name).read_text().splitlines()]
