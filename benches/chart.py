"""Draws the headline comparison as an SVG bar chart."""

from __future__ import annotations

from collections.abc import Mapping

WIDTH, LABELS, ROW = 640, 130, 26


def bar_chart(panels: Mapping[str, Mapping[str, float]]) -> str:
    """Each panel has a title, and megabytes a second by tool. All bars share one scale."""
    scale = (WIDTH - LABELS - 100) / max(max(bars.values()) for bars in panels.values())
    parts, y = [], 0
    for title, bars in panels.items():
        y += ROW + 4
        parts.append(f'<text x="12" y="{y - 6}" font-weight="bold">{title}</text>')
        for tool, speed in bars.items():
            length, colour = (
                max(speed * scale, 1),
                "#2f7d32" if tool.startswith("ptxkit") else "#8c959f",
            )
            parts += [
                f'<text x="{LABELS - 8}" y="{y + 17}" text-anchor="end">{tool}</text>',
                f'<rect x="{LABELS}" y="{y + 3}" width="{length:.1f}" height="{ROW - 6}" fill="{colour}"/>',
                f'<text x="{LABELS + length + 6:.1f}" y="{y + 17}">{speed:,.0f} MB/s</text>',
            ]
            y += ROW
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 12}" width="{WIDTH}" font-family="sans-serif" font-size="14">'
    return "\n".join(
        [opening, '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"]
    )
