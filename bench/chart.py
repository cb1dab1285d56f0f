"""Draws the speed-ups as bars."""

from html import escape

ROW, LABELS, BARS = 34, 250, 400


def bar_chart(title: str, rows: list[tuple[str, float, float]]) -> str:
    """Each row is a label, a speed-up and its target."""
    scale = BARS / max(max(ratio, target) for _, ratio, target in rows)
    width, height = LABELS + BARS + 70, ROW * (len(rows) + 1) + 12
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
        '  font-family="sans-serif" font-size="14">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        f'<text x="10" y="22" font-weight="bold">{escape(title)}</text>',
    ]
    for index, (label, ratio, target) in enumerate(rows, start=1):
        top, end, mark = ROW * index + 4, LABELS + ratio * scale, LABELS + target * scale
        parts += [
            f'<text x="{LABELS - 8}" y="{top + 17}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{LABELS}" y="{top}" width="{end - LABELS:.0f}" height="24" fill="#6aa5dc"/>',
            f'<path d="M{mark:.0f} {top - 3}v30" stroke="black" stroke-width="2"/>',
            f'<text x="{max(end, mark) + 8:.0f}" y="{top + 17}">{ratio:.0f}&#215;</text>',
        ]
    return "\n".join([*parts, "</svg>", ""])
