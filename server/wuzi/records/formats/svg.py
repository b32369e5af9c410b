"""A picture of the main line's last position, in the look of the browser's board. It needs no other file."""

from collections.abc import Iterator
from html import escape

from wuzi.records.record import Record
from wuzi.records.text import one_line
from wuzi.rules import Color, Point

_STEP, _MARGIN, _RADIUS = 40, 44, 18.4
_INK, _RED = "#5d3f18", "#e5483a"
_NUMBER_COLORS = {Color.BLACK: "#fff", Color.WHITE: "#1c1c1e"}
_PAINTS = """<defs>
<linearGradient id="wood" x2="1" y2="1"><stop stop-color="#ecc888"/><stop offset="1" stop-color="#dcae66"/>
</linearGradient>
<radialGradient id="black" cx=".36" cy=".3" r=".7"><stop stop-color="#6b6d72"/>
<stop offset=".45" stop-color="#26272b"/><stop offset="1" stop-color="#09090b"/></radialGradient>
<radialGradient id="white" cx=".36" cy=".3" r=".8"><stop stop-color="#fff"/>
<stop offset=".55" stop-color="#f1efe9"/><stop offset="1" stop-color="#bdb9ae"/></radialGradient>
<radialGradient id="shadow"><stop offset=".7" stop-color="#321c00" stop-opacity=".55"/>
<stop offset="1" stop-color="#321c00" stop-opacity="0"/></radialGradient>
</defs>"""


def write(record: Record) -> str:
    span = (record.size - 1) * _STEP + 2 * _MARGIN
    players = f"{one_line(record.black) or '?'} – {one_line(record.white) or '?'}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{span}" height="{span}" role="img"'
        f' viewBox="{-_MARGIN} {-_MARGIN} {span} {span}" font-family="sans-serif" text-anchor="middle">',
        f"<title>{escape(players) if record.black or record.white else 'Wuzi'}</title>",
        _PAINTS,
        f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{span}" height="{span}" rx="8" fill="url(#wood)"/>',
        *_grid(record.size),
        *_stones(record),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _grid(size: int) -> Iterator[str]:
    last = (size - 1) * _STEP
    lines = "".join(f"M0 {at}H{last}M{at} 0V{last}" for at in range(0, last + 1, _STEP))
    yield f'<path d="{lines}" stroke="{_INK}" stroke-width="1.1"/>'
    yield f'<rect width="{last}" height="{last}" fill="none" stroke="{_INK}" stroke-width="2.2"/>'
    yield f'<g fill="{_INK}" font-size="13">'
    near = (3 if size >= 13 else 2) * _STEP
    stars = [(x, y) for x in (near, last - near) for y in (near, last - near) if size >= 9]
    for x, y in [*stars, (last // 2, last // 2)] if size % 2 else stars:
        yield f'<circle cx="{x}" cy="{y}" r="4"/>'
    for index in range(size):
        yield f'<text x="{index * _STEP}" y="{last + 34}">{chr(ord("a") + index)}</text>'
        yield f'<text x="-30" y="{index * _STEP + 4}">{size - index}</text>'
    yield "</g>"


def _stones(record: Record) -> Iterator[str]:
    """Stones that were played show their move's number, or their label."""
    line, setup = record.main_line(), record.setup()
    board, played = setup.board(record.size), [node.point for node in line if node.color]
    texts = dict[Point | None, str]()
    number = 0
    for node in line:
        texts |= dict.fromkeys(node.cleared, "")
        if node.color:
            number += 1
            texts[node.point] = str(number)
    texts |= {label.point: one_line(label.text)[:3] for label in line[-1].labels}
    for point in (Point(x, y) for x in range(record.size) for y in range(record.size)):
        x, y, color, text = (
            point.x * _STEP,
            (record.size - 1 - point.y) * _STEP,
            board[point],
            texts.get(point),
        )
        if color:
            yield f'<circle cx="{x + 2}" cy="{y + 3}" r="21" fill="url(#shadow)"/>'
            ring = f' stroke="{_RED}" stroke-width="3"' if played[-1:] == [point] else ""
            yield f'<circle cx="{x}" cy="{y}" r="{_RADIUS}" fill="url(#{color})"{ring} data-point="{point}"/>'
        elif text:
            yield f'<circle cx="{x}" cy="{y}" r="13" fill="#e4bb77"/>'
        if text:
            style = f'font-size="16" font-weight="600" fill="{_NUMBER_COLORS[color or Color.WHITE]}"'
            yield f'<text x="{x}" y="{y + 6}" {style}>{escape(text)}</text>'
