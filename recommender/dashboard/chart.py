"""Match over time as inline SVG. The page's style sheet colours it, and a table beside it has the numbers."""

from functools import lru_cache
from math import ceil
from xml.etree.ElementTree import Element

from django.utils.formats import date_format
from django.utils.safestring import SafeString, mark_safe

from recommender.dashboard.figures import Month

MOST_LABELS = 5


def match_chart(months: list[Month]) -> SafeString:
    labels = tuple(date_format(month.first_day, "M Y") for month in months)
    values = tuple(None if month.match is None else round(100 * month.match, 1) for month in months)
    return mark_safe(_line(labels, values))


@lru_cache(maxsize=64)
def _line(labels: tuple[str, ...], values: tuple[float | None, ...]) -> str:
    import pygal
    from pygal.style import Style

    chart = pygal.Line(
        width=900,
        height=330,
        margin=12,
        margin_right=30,
        range=(0, 100),
        y_labels=[{"value": value, "label": f"{value}%"} for value in range(0, 101, 25)],
        x_labels=labels,
        x_labels_major=labels[:: -ceil(len(labels) / MOST_LABELS)],
        show_minor_x_labels=False,
        truncate_label=-1,
        show_legend=False,
        allow_interruptions=True,
        dots_size=4,
        # The room that labels need on a phone, where the whole picture is scaled down.
        style=Style(label_font_size=26, major_label_font_size=26),
        css=[],
        js=[],
        disable_xml_declaration=True,
    )
    chart.add("", values)
    chart.add_xml_filter(_bare)
    return str(chart.render())


def _bare(svg: Element) -> Element:
    """Without pygal's own script, styles and title."""
    for child in list(svg):
        if child.tag != "g":
            svg.remove(child)
    svg.set("aria-hidden", "true")
    return svg
