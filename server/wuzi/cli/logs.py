"""The server's log: one record to a line, as JSON for a collector or as text for a person."""

import json
import logging
import sys
from datetime import UTC, datetime

from wuzi.config import Config

_BUILT_IN = {*logging.makeLogRecord({}).__dict__, "message", "asctime", "color_message"}


class _Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        head = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        fields = {name: value for name, value in record.__dict__.items() if name not in _BUILT_IN}
        trace = {"traceback": self.formatException(record.exc_info)} if record.exc_info else {}
        if self._as_json:
            return json.dumps(head | fields | trace, default=str)
        words = [*head.values(), *(f"{name}={value!r}" for name, value in fields.items())]
        lines = [" ".join(words), *(f"    {line}" for line in trace.get("traceback", "").splitlines())]
        return "\n".join(
            "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line) for line in lines
        )


def start_logging(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(
        _Formatter(as_json=config.log_format == "json" if config.log_format else not sys.stderr.isatty())
    )
    # Libraries stay at warnings. Below that they log tokens in headers, and the parameters of queries.
    logging.basicConfig(level="ERROR" if config.log_level == "error" else "WARNING", handlers=[handler])
    logging.getLogger("wuzi").setLevel(config.log_level.upper())


def label_log(*, node: int) -> None:
    """Nodes on one port write to one log."""

    def label(record: logging.LogRecord) -> bool:
        record.node = node
        return True

    for handler in logging.getLogger().handlers:
        handler.addFilter(label)
