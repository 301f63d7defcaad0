"""A game's page, written as text or as Markdown."""

import re
import shutil
import textwrap

import typer

from ruleatlas.cli.terminal import printable
from ruleatlas.display.manual import Section


def as_text(sections: list[Section]) -> str:
    width = max(40, min(shutil.get_terminal_size((100, 24)).columns, 100))

    def wrapped(text: str, first: str = "") -> str:
        return textwrap.fill(
            printable(" ".join(text.split())),
            width,
            initial_indent=first,
            subsequent_indent=" " * len(first),
            break_on_hyphens=False,
        )

    blocks = []
    for section in sections:
        lines = [typer.style(printable(section.title), bold=True), wrapped(section.lead)]
        for number, item in enumerate(section.items, 1):
            mark = f"{number:3}. " if section.numbered else "  - "
            lines.append(wrapped(f"{item.term}: {item.text}" if item.term else item.text, mark))
            lines += [wrapped(f"{name}: {text}", " " * 8) for name, text in item.details]
        blocks.append("\n".join(filter(None, lines)))
    return "\n\n".join(blocks)


def as_markdown(sections: list[Section]) -> str:
    blocks: list[str] = []
    for section in sections:
        lines = []
        for number, item in enumerate(section.items, 1):
            lines.append(f"{f'{number}.' if section.numbered else '-'} {_entry(item.term, item.text)}")
            lines += [f"  - {_entry(name, text)}" for name, text in item.details]
        blocks += [
            f"{'##' if blocks else '#'} {_escaped(section.title)}",
            _escaped(section.lead),
            "\n".join(lines),
        ]
    return "\n\n".join(filter(None, blocks))


def _entry(term: str, text: str) -> str:
    code = printable(term).replace("`", "'")
    return f"`{code}`: {_escaped(text)}" if term else _escaped(text)


def _escaped(text: str) -> str:
    """A rulepack's prose stays prose: it cannot add links, images or HTML to the page."""
    return re.sub(r"[\\<\[\]*]", r"\\\g<0>", printable(" ".join(text.split())))
