"""A throwaway PgBouncer in transaction mode."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.machine import free_port, server_program


@contextmanager
def through_pgbouncer(url):
    """Gives the URL to use instead. Transactions take turns in two sessions."""
    server, port = urlsplit(url), free_port()
    with tempfile.TemporaryDirectory(prefix="wuzi-pgbouncer-") as folder:
        Path(folder).chmod(0o755)
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port} user={server.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
            "log_connections = 0\nlog_disconnections = 0\n"
        )
        user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
        command = [server_program("pgbouncer"), "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=folder, user=user, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert any("process up" in line for line in process.stderr)
                yield url.replace(f":{server.port}/", f":{port}/")
            finally:
                process.kill()
