"""A Gomocup engine that follows a transcript, and logs what really passed. See brain.py."""

import codecs
import os
import sys
import time


def main(script, log_path):
    with open(script) as file:  # noqa: PTH123  (pathlib would double the time to start)
        launches = file.read().split("! launch\n")[1:]
    with open(log_path, "a+", buffering=1) as log, open(f"{log_path}.pids", "a") as pids:  # noqa: PTH123
        print(os.getpid(), file=pids, flush=True)
        log.seek(0)
        steps = launches[log.read().count("! launch")].splitlines()
        print("! launch", file=log)
        spoke_at = 0.0
        for step in steps:
            kind, text = step[0], step[2:]
            if kind == ">":
                print(f"> {hear(text)}", file=log)
                continue
            if text == "if hasty, drop it" and time.monotonic() - spoke_at < 0.015:
                step = "! dropped"
            print(step, file=log)
            if kind == "<":
                spoke_at, said = time.monotonic(), codecs.escape_decode(text)[0]
                os.write(1, said if said.endswith(b"\r") else said + b"\n")
            elif text.startswith("exit"):
                sys.exit(int(text.split()[1]))
            while text == "never exit":
                time.sleep(60)


def hear(expected):
    """`INFO ...` stands for all the INFO lines that come next, and a last word `*` for any."""
    if expected == "INFO ...":
        while sys.stdin.buffer.peek()[:1] == b"I":
            sys.stdin.buffer.readline()
        return expected
    heard = sys.stdin.buffer.readline().decode().strip()
    return expected if expected.endswith("*") and heard.startswith(expected[:-1]) else heard
