"""A throwaway Redis or Valkey server."""

import shutil
import signal
import subprocess

from tests.support.machine import free_port, missing


class Redis:
    def __init__(self, *flags):
        self._flags = flags
        self._program = shutil.which("redis-server") or shutil.which("valkey-server")
        if self._program is None:
            missing("Redis", "Install it or Valkey (apt install redis-server, brew install valkey).")
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        command = [self._program, "--port", str(self._port), "--bind", "127.0.0.1", "--save", ""]
        self._process = subprocess.Popen([*command, *self._flags], stdout=subprocess.PIPE, text=True)
        assert any("ready to accept" in line.lower() for line in self._process.stdout)

    def freeze(self):
        self._process.send_signal(signal.SIGSTOP)

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()
