"""Markdown as paragraphs, lists and tables."""

from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from reportlab.platypus import Flowable, Paragraph

from spieltisch.authoring.paper import Caption, Piece
from spieltisch.printing.pdf.pieces import Picture
from spieltisch.printing.pdf.tables import listing
from spieltisch.printing.pdf.theme import ITALIC, Theme, marked_up

LISTS = ("bullet_list", "ordered_list")
# A bookmark leads this far above its place, in points.
HEADROOM = 45


class Chapter(Flowable):
    """A bookmark. One of the top level also names the pages from here on."""

    keepWithNext = True

    def __init__(self, name: str, level: int = 0) -> None:
        super().__init__()
        self.name, self.level = name, level

    def draw(self) -> None:
        key = str(id(self))
        self.canv.bookmarkHorizontal(key, 0, HEADROOM)
        self.canv.addOutlineEntry(self.name, key, self.level)


@dataclass(frozen=True)
class Prose:
    theme: Theme
    width: float
    diagram: Piece | None = None
    bookmarks: bool = False

    def of(self, markdown: str) -> list[Flowable]:
        root = SyntaxTreeNode(MarkdownIt("js-default").parse(markdown))
        return [part for node in root.children for part in self._block(node)]

    def _block(self, node: SyntaxTreeNode) -> Iterator[Flowable]:
        if node.tag == "h1":
            yield self.theme.title(node.children[0].content)
        elif node.type == "heading":
            yield self.theme.heading(self._inline(node))
            # Before the heading, it would keep ReportLab from holding that together with its text.
            if self.bookmarks:
                yield Chapter(node.children[0].content, 1)
        elif node.type in LISTS:
            items = [*self._list(node, 1)]
            # A spacer could be all that is left for a page.
            for last in items[-1:]:
                last.spaceAfter = self.theme.size * 0.55
            yield from items
        elif node.type == "table":
            rows = [
                [self._inline(cell) for cell in row.children]
                for part in node.children
                for row in part.children
            ]
            yield from listing(rows, self.theme, self.width)
        elif node.type in ("fence", "code_block"):
            piece = self.diagram or _typewritten(node.content)
            yield Picture(piece, self.width, 2 if self.theme.large else 1)
        else:
            text = self.theme.text(self._inline(node))
            text.style.keepWithNext = bool(node.next_sibling and node.next_sibling.type in LISTS)
            yield text

    def _list(self, node: SyntaxTreeNode, depth: int) -> Iterator[Flowable]:
        step = self.theme.size * (1.2 if node.type == "bullet_list" else 1.7)
        style = self.theme.style(
            leftIndent=step * depth,
            bulletIndent=step * (depth - 1),
            bulletColor=self.theme.colour,
            spaceAfter=self.theme.size * 0.25,
        )
        for number, item in enumerate(node.children, 1):
            bullet: str | None = f"{number}." if node.type == "ordered_list" else "•" if depth == 1 else "–"
            for part in item.children:
                if part.type in LISTS:
                    yield from self._list(part, depth + 1)
                else:
                    yield Paragraph(self._inline(part), style, bullet)
                    bullet = None

    def _inline(self, node: SyntaxTreeNode) -> str:
        if node.type in ("softbreak", "hardbreak"):
            return " "
        if node.type == "code_inline":
            # Slanted letters are hard on weak eyes.
            text = marked_up(node.content)
            return f"<b>{text}</b>" if self.theme.large else f'<font name="{ITALIC}">{text}</font>'
        inside = "".join(map(self._inline, node.children)) if node.children else marked_up(node.content)
        if node.type == "strong":
            return f"<b>{inside}</b>"
        return f"<i>{inside}</i>" if node.type == "em" and not self.theme.large else inside


def _typewritten(text: str) -> Piece:
    """Each letter in a box of its own, since the font has no fixed width."""
    lines = text.splitlines() or [""]
    letters = [
        Caption(letter, (2.4 * x, 4.5 * y, 2.4, 4.5), 9, bold=False)
        for y, line in enumerate(lines)
        for x, letter in enumerate(line)
        if letter != " "
    ]
    return Piece(2.4 * max(1, *map(len, lines)), 4.5 * len(lines), "", letters)
