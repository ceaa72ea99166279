"""Moodle's descriptions are HTML; ours are plain text, a paragraph a line."""

from html import escape
from html.parser import HTMLParser

from lms.frameworks.outline import paragraphs

BLOCKS = frozenset({"p", "div", "br", "li", "ul", "ol", "tr", "blockquote", "pre", "hr", "dt", "dd"}) | {
    f"h{n}" for n in range(1, 7)
}


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.parts.append("\n" if tag in BLOCKS else " " if tag in ("td", "th") else "")

    def handle_data(self, data: str) -> None:
        self.parts.append(data.replace("\n", " "))


def to_text(html: str) -> str:
    if "<" not in html and "&" not in html:
        return paragraphs(html)
    import nh3

    parser = _Text()
    # Mended as a browser would, and without scripts and styles.
    parser.feed(nh3.clean(html))
    parser.close()
    return paragraphs("".join(parser.parts))


def to_html(text: str) -> str:
    return "".join(f"<p>{escape(line, quote=False)}</p>" for line in paragraphs(text).splitlines())
