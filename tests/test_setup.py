"""Which Python `scripts/setup` picks."""

import shutil
import subprocess
import sys

import pytest

from tests.support.machine import ROOT

# Real Python, claiming another version. Asked for a virtual environment, it gives its name and fails.
PYTHON = """#!/bin/sh
[ "$1" = -c ] || {{ echo "${{0##*/}}"; exit 1; }}
exec "{real}" -c "import platform, sys; sys.version_info = {version}; exec(sys.argv[1])" "$2"
"""


def set_up_with(folder, pythons):
    for name, version in pythons.items():
        (folder / name).write_text(PYTHON.format(real=sys.executable, version=version))
        (folder / name).chmod(0o755)
    (folder / "dirname").symlink_to(shutil.which("dirname"))
    (folder / "scripts").mkdir()
    script = shutil.copy(ROOT / "scripts/setup", folder / "scripts")
    return subprocess.run([script], env={"PATH": str(folder)}, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("default", "picked"), [((3, 10), "python3.12"), ((3, 11), "python3"), ((3, 15), "python3.12")]
)
def test_a_python_that_has_the_pinned_wheels_is_picked(tmp_path, default, picked):
    assert set_up_with(tmp_path, {"python3": default, "python3.12": (3, 12)}).stdout == f"{picked}\n"


def test_with_none_it_says_which_would_do(tmp_path):
    done = set_up_with(tmp_path, {"python3": (3, 15)})
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Wuzi needs CPython 3.11 to 3.14")
