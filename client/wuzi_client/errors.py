"""Everything that the SDK raises."""

from wuzi.records import Phrase


class WuziError(Exception):
    """`code` is one of the protocol's error codes, or `offline` or `incompatible_server`."""

    code: str


class Refused(WuziError):
    """The server refused the request. If `retry_after` is set, it may succeed after that many seconds.

    For an error about a file, `phrases` are the message as keys and values, to translate it by.
    With `banned`, `reason` is why, if one was given.
    """

    def __init__(
        self,
        code: str,
        message: str,
        retry_after: int | None = None,
        phrases: tuple[Phrase, ...] = (),
        reason: str | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.retry_after = retry_after
        self.phrases = phrases
        self.reason = reason


class Unreachable(WuziError):
    """There is no connection. A request that was on its way may or may not have been carried out."""

    code = "offline"


class ProxyFailed(Unreachable):
    """The proxy setting cannot be used, or the server cannot be reached through that proxy."""


class UntrustedCertificate(Unreachable):
    """A certificate cannot be verified, or the authorities to verify it by cannot be loaded."""


class IncompatibleServer(WuziError):
    """Something answers at that address, but not in Wuzi's protocol."""

    code = "incompatible_server"
