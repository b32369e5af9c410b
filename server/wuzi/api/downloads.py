"""The headers of an answer that is saved as a file."""

import re
from urllib.parse import quote


def download_headers(stem: str, suffix: str, media_type: str) -> dict[str, str]:
    """`stem` may be any text of a user's."""
    name = re.sub(r'[\\/:*?"<>|]', "_", stem) + suffix
    plain = name if quote(name) == name else f"wuzi{suffix}"
    return {
        "Content-Type": f"{media_type}; charset=utf-8",
        "Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}",
    }
