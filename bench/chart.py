"""Draws the speed-ups as bars."""

from html import escape

BAR, ROW, LABELS, BARS = 16, 46, 210, 420
SERIES = [("default", "#3b78b5"), ("skip-metadata", "#a3c7e8")]


def bar_chart(title: str, rows: list[tuple[str, list[float]]]) -> str:
    """Each row is a label, and a speed-up for each of `SERIES`."""
    scale = BARS / max(max(ratios) for _, ratios in rows)
    width, height = LABELS + BARS + 60, ROW * (len(rows) + 1)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
        '  font-family="sans-serif" font-size="14">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        f'<text x="10" y="24" font-weight="bold">{escape(title)}</text>',
    ]
    for index, (name, colour) in enumerate(SERIES):
        left = width - 250 + 100 * index
        parts += [f'<rect x="{left}" y="12" width="14" height="14" fill="{colour}"/>']
        parts += [f'<text x="{left + 20}" y="24">{name}</text>']
    for index, (label, ratios) in enumerate(rows, start=1):
        parts += [f'<text x="{LABELS - 8}" y="{ROW * index + BAR + 5}" text-anchor="end">{escape(label)}</text>']
        for place, (ratio, (_, colour)) in enumerate(zip(ratios, SERIES, strict=True)):
            top, length = ROW * index + BAR * place, ratio * scale
            parts += [f'<rect x="{LABELS}" y="{top}" width="{length:.0f}" height="{BAR}" fill="{colour}"/>']
            parts += [f'<text x="{LABELS + length + 6:.0f}" y="{top + 13}">{ratio:.0f}&#215;</text>']
    return "\n".join([*parts, "</svg>", ""])
