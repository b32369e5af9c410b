"""Which games a bot will play."""

from dataclasses import dataclass

from wuzi.rules import Opening, Rule
from wuzi_client import SeekView


@dataclass(frozen=True, kw_only=True)
class ChallengeFilter:
    """An empty list allows anything. `min_time` and `max_time` are seconds, and leave slow games out."""

    rules: list[Rule]
    sizes: list[int]
    openings: list[Opening]
    opponents: list[str]
    rated: bool | None
    min_time: int
    max_time: int | None

    def reason_to_decline(self, seek: SeekView) -> str | None:
        settings, clock = seek.settings, seek.settings.clock
        is_slow = settings.pace == "slow"
        checks = {
            "--rule": not self.rules or settings.rule in self.rules,
            "--size": not self.sizes or settings.size in self.sizes,
            "--opening": not self.openings or settings.opening in self.openings,
            "--from": not self.opponents or seek.user.name.casefold() in map(str.casefold, self.opponents),
            "--rated" if self.rated else "--casual": self.rated in (None, settings.rated),
            "--min-time": is_slow or clock is None or clock.initial >= self.min_time,
            "--max-time": is_slow
            or self.max_time is None
            or (clock is not None and clock.initial <= self.max_time),
        }
        return next((f"it does not fit {flag}" for flag, fits in checks.items() if not fits), None)
