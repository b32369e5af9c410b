"""Scripted Gomocup engines. In a transcript `>` is heard, `<` is said, and `!` is something that it does."""

import re
import subprocess
import sys
import time
from pathlib import Path


class ScriptedBrain:
    """Steps are separated by new lines or by ` | `."""

    def __init__(self, folder, transcript):
        steps = [step.strip() for step in re.split(r"\n| \| ", transcript) if step.strip()]
        self.expected = ["! launch", *steps]
        self.path, self._log, script = folder / "pbrain-scripted", folder / "log", folder / "script"
        script.write_text("\n".join(self.expected) + "\n")
        self.path.write_text(
            f"#!{sys.executable} -IS\nimport sys\nsys.path.append({str(Path(__file__).parent)!r})\n"
            f"import brain_program\nbrain_program.main({str(script)!r}, {str(self._log)!r})\n"
        )
        self.path.chmod(0o755)
        self.spec = f"gomocup:{self.path}"

    @property
    def dialogue(self):
        return self._log.read_text().splitlines()

    @property
    def pids(self):
        return [int(pid) for pid in Path(f"{self._log}.pids").read_text().split()]


def assert_all_end(pids):
    """An orphan may stay a zombie until something reaps it, and that counts as ended."""
    deadline, listed = time.monotonic() + 20, ",".join(map(str, pids))
    while True:
        states = subprocess.run(["ps", "-o", "stat=", "-p", listed], capture_output=True, text=True).stdout
        if all(state.startswith("Z") for state in states.split()):
            return
        assert time.monotonic() < deadline, f"some of {listed} are still running"
        time.sleep(0.02)
