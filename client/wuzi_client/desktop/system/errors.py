"""Errors that arise on this machine, as opposed to on a server."""

from wuzi_client.errors import WuziError


class LocalError(WuziError):
    """Its message has the translation key `desktop.error.CODE`, and `values` fill the placeholders."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values
