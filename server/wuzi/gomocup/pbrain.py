"""The `pbrain-wuzi` command."""

import argparse
import os
import signal

from wuzi.gomocup.brain import Brain
from wuzi.gomocup.inbox import Inbox
from wuzi.system.streams import take_standard_input


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="pbrain-wuzi", description="Wuzi's engine as a Gomocup brain, for Piskvork and other managers."
    )
    parser.add_argument("--ponder", action="store_true", help="think on the opponent's time")
    ponders = parser.parse_args().ponder

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would sit idle
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would wait for the search
    inbox = Inbox(take_standard_input())
    try:
        Brain(inbox, lambda line: print(line, flush=True), ponders=ponders).run()
    except BrokenPipeError:
        os._exit(0)  # the manager has gone, and a normal exit would try to flush again


if __name__ == "__main__":
    main()
