"""What goes wrong on this machine, as opposed to on a server."""

from wuzi_client.errors import WuziError


class Trouble(WuziError):
    """Its sentence is `desktop.error.CODE` in the catalogs, and `values` fill the blanks."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values
