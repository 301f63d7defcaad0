"""The syntax that PGN, PDN and PBN share: `[Name "value"]` tags, comments and movetext."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ruleatlas.records.limits import MAX_ACTIONS, MAX_GAME, MAX_LINES, MAX_NESTING, MAX_NOTATION, MAX_TAGS
from ruleatlas.records.reader import Chunk, Unreadable, too_long

RESULTS = frozenset({"1-0", "0-1", "1/2-1/2", "½-½", "1/2", "*", "2-0", "0-2", "1-1"})

# A value runs to the first quote that a bracket follows, since many programs leave inner quotes bare.
_INNER_QUOTE = r'"(?![ \t]*+\])|(?<=\\)"(?=[^\[\n]{0,255}"[ \t]*+\])'
_TAG = rf'\[[ \t]*+(\w++)[ \t]*+"((?:[^"\n]++|{_INNER_QUOTE}){{0,40}}+)"[ \t]*+\]'
_COMMENT = r"\{[^}]*+\}|;[^\n]*+|%(?<![^\n]%)[^\n]*+"

TAG = re.compile(_TAG)
_TAG_START = re.compile(r'[ \t\ufeff]*\[[ \t]*(\w+)[ \t]*"')
_LEADING_TAGS = re.compile(rf"(?:[ \t\ufeff]*+{_TAG})++")
_NEXT_TAG = re.compile(rf"(?:[\s\ufeff]++|{_COMMENT})*+{_TAG}")
_TAG_WITHOUT_CLOSING_QUOTE = re.compile(r'\s*+\[(\w++) "([^"\]\n]*+)\]')
_COMMENTS = re.compile(rf"{_COMMENT}|\{{[^}}]*+")
_SECTION_PARTS = re.compile(rf'{_TAG}|{_COMMENT}|("[^"\n]*+"|[^\s{{;\[\ufeff]++)|([{{\[])')
_ESCAPE = re.compile(r'\\(["\\])')
_BRACKETS = re.compile(r"[()]")
_COMMENT_MARKS = re.compile(r"[{};]")
_FIRST_MOVE = re.compile(r"\s*1\s*\.")
_GLUED_GAME = re.compile(r'(?<=[012*])[ \t\ufeff]*(?=\[Event ")')
_NOT_MOVES = re.compile(r"(?<!\S)[0-9]++(?:\.++|…|(?!\S))|\$[0-9]++|[!?…\x1a\ufeff]++|\.\.++|\.(?<!\S\.)")
_EVALUATIONS = frozenset({"+-", "-+", "+/-", "-/+", "+=", "=+", "+/=", "=/+", "=", "±", "∓", "⩲", "⩱", "∞"})
_NOT_PLAYED = RESULTS | _EVALUATIONS | {"e.p."}


class Tags(dict[str, str]):
    """A game's tags. Names are in lower case, since files differ in how they write them."""

    def __init__(self) -> None:
        self.lines: dict[str, int] = {}


class Movetext(NamedTuple):
    """A game's tags and main line."""

    tags: Tags
    moves: list[str]
    lines: list[int]
    result: str | None
    """The mark that closes the moves, if there is one."""
    fault: Unreadable | None
    """Why the moves stop short, if they do."""


class Section(NamedTuple):
    """A PBN tag, with the words that follow it and the line of each."""

    name: str
    value: str
    line: int
    words: list[str]
    lines: list[int]


def split_games(lines: Iterable[str]) -> Iterator[Chunk]:
    """Cut PGN or PDN into games. One ends where tags follow moves, or a first move follows a result."""
    game: list[str] = []
    names: set[str | None] = set()
    first = size = 0
    last_moves = ""
    in_comment = False

    for number, line in _unglued(lines):
        if tag := _tag_name(line, in_comment, game):
            in_comment = False
            starts = bool(last_moves) or (tag in names and (tag == "Event" or game[-1].isspace()))
        else:
            starts = bool(_FIRST_MOVE.match(line)) and not in_comment and (not first or _ended(last_moves))

        if starts and first:
            yield Chunk(first, "".join(game))
        if starts or (tag and not first):
            game, names, first, size, last_moves = [], set(), number, 0, ""

        names.add(tag)
        if moves := (_after_tags(line) if tag else line.strip()):
            last_moves = last_moves if _only_comment(moves, in_comment) else moves
            in_comment = _ends_in_comment(moves, in_comment)

        game.append(line)
        size += len(line)
        if size > MAX_GAME or len(game) > MAX_LINES:
            raise too_long("a game", first or 1)

    if first or last_moves:
        yield Chunk(first or 1, "".join(game))


def split_boards(lines: Iterable[str]) -> Iterator[Chunk]:
    """Cut PBN into boards, at empty lines. A chunk's context holds the values that its `#` tags repeat."""
    latest: dict[str, str] = {}
    for first, text in _paragraphs(lines):
        tags = [(name.lower(), value) for name, value in TAG.findall(text, 0, MAX_NOTATION)]
        if tags:
            yield Chunk(first, text, {name: latest.get(name, "") for name, value in tags if value == "#"})
            latest.update((name, value.removeprefix("##")) for name, value in tags if value != "#")


def _paragraphs(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    paragraph: list[str] = []
    first, size = 1, 0
    in_comment = has_deal = False

    for number, line in enumerate(lines, 1):
        tag = _tag_name(line, in_comment, paragraph)
        after_gap = bool(tag and paragraph) and paragraph[-1].isspace()
        if after_gap or (has_deal and tag == "Event"):
            yield first, "".join(paragraph)
            paragraph, first, size, in_comment, has_deal = [], number, 0, False, False

        has_deal = has_deal or tag == "Deal"
        if rest := (_after_tags(line) if tag else line):
            in_comment = _ends_in_comment(rest, in_comment)

        paragraph.append(line)
        size += len(line)
        if size > MAX_GAME or len(paragraph) > MAX_LINES:
            raise too_long("a board", first)

    yield first, "".join(paragraph)


def _unglued(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Number the lines, parting a result from the next game's tag where files were joined end to end."""
    for number, line in enumerate(lines, 1):
        if line.find('[Event "') > 0 and (glue := _GLUED_GAME.search(line)):
            yield number, line[: glue.start()]
            yield number, line[glue.end() :]
        else:
            yield number, line


def _tag_name(line: str, in_comment: bool, before: list[str]) -> str | None:
    """The tag that opens a line. A comment that was never closed must not swallow the games after it."""
    tag = _TAG_START.match(line)
    if tag is None or (in_comment and not (tag[1] == "Event" and before[-1].isspace())):
        return None
    return tag[1]


def _after_tags(line: str) -> str:
    tags = None if line.endswith('"]\n') else _LEADING_TAGS.match(line)
    return line[tags.end() :].strip() if tags else ""


def _ended(moves: str) -> bool:
    return bool(moves) and moves.rsplit(None, 1)[-1] in RESULTS


def _only_comment(line: str, in_comment: bool) -> bool:
    if in_comment:
        return not line.partition("}")[2].strip()
    return line[0] in "{;%" and not _COMMENTS.sub("", line).strip()


def _ends_in_comment(line: str, in_comment: bool) -> bool:
    if line[0] == "%" and not in_comment:
        return False
    if ";" not in line:
        opened, closed = line.rfind("{"), line.rfind("}")
        return in_comment if opened == closed else opened > closed

    for mark in _COMMENT_MARKS.findall(line):
        if mark != ";":
            in_comment = mark == "{"
        elif not in_comment:
            break
    return in_comment


def first_tags(head: str) -> Tags:
    """The first value of each tag in the opening of a file, for a format's `sniff`."""
    tags = Tags()
    for name, value in TAG.findall(head):
        tags.setdefault(name.lower(), value)
    return tags


def read_game(chunk: Chunk) -> Movetext:
    """The tags and main line of a PGN or PDN game, less comments, variations, numbers and glyphs."""
    text = chunk.text
    tags = Tags()
    line, end, count = chunk.line, 0, 0
    while tag := _NEXT_TAG.match(text, end) or _TAG_WITHOUT_CLOSING_QUOTE.match(text, end):
        line += text.count("\n", end, tag.end())
        end = tag.end()
        name = tag[1].lower()
        tags[name] = _unescaped(tag[2])
        tags.lines[name] = line
        if (count := count + 1) > MAX_TAGS:
            raise Unreadable(f"the game is past the limit of {MAX_TAGS:,} tags", line)

    if len(text) > MAX_ACTIONS and _is_oversized(text[end:]):
        message = f"the game is past the limit of {MAX_ACTIONS:,} moves, comments or variations"
        return Movetext(tags, [], [], None, Unreadable(message, line))

    main_line, fault = _without_comments(text[end:], line)
    if "(" in main_line or ")" in main_line:
        main_line, unbalanced = _without_variations(main_line, line)
        fault = fault or unbalanced

    moves: list[str] = []
    lines: list[int] = []
    for number, row in enumerate(_NOT_MOVES.sub(" ", main_line).split("\n"), line):
        words = row.split()
        moves += words
        lines += [number] * len(words)
    return _closed(Movetext(tags, moves, lines, None, fault))


def _is_oversized(movetext: str) -> bool:
    marks = max(map(movetext.count, "{(;.$!?"))
    return marks > MAX_ACTIONS or len(movetext.split(None, 2 * MAX_ACTIONS)) > 2 * MAX_ACTIONS


def _closed(game: Movetext) -> Movetext:
    """Take the result, and any other word that is no move, out of the moves."""
    if game.moves and game.moves[-1] in RESULTS:
        game.lines.pop()
        game = game._replace(result=game.moves.pop())
    if _NOT_PLAYED.isdisjoint(game.moves):
        return game

    moves: list[str] = []
    lines: list[int] = []
    result = None
    for word, line in zip(game.moves, game.lines, strict=True):
        if word in RESULTS:
            result = word
        elif word in _NOT_PLAYED:
            continue
        elif result:
            fault = Unreadable(f"{word[:40]!r} follows the result {result}", line)
            return Movetext(game.tags, moves, lines, result, fault)
        else:
            moves.append(word)
            lines.append(line)
    return Movetext(game.tags, moves, lines, game.result or result, game.fault)


def _unescaped(value: str) -> str:
    return _ESCAPE.sub(r"\1", value) if "\\" in value else value


def _blank(text: str) -> str:
    """White space with as many line ends as the text, so that later lines keep their numbers."""
    return "\n" * text.count("\n") or " "


def _without_comments(text: str, line: int) -> tuple[str, Unreadable | None]:
    kept: list[str] = []
    end = 0
    for comment in _COMMENTS.finditer(text):
        kept.append(text[end : comment.start()])
        body, end = comment[0], comment.end()
        if body[0] == "{" and body[-1] != "}":
            opened = line + text.count("\n", 0, comment.start())
            return "".join(kept), Unreadable("a comment opens with { and is never closed", opened)
        kept.append(_blank(body))

    kept.append(text[end:])
    return "".join(kept), None


def _without_variations(text: str, line: int) -> tuple[str, Unreadable | None]:
    kept: list[str] = []
    depth = mark = 0
    problem = "a variation opens with ( and is never closed"

    for bracket in _BRACKETS.finditer(text):
        if depth == 0:
            kept.append(text[mark : bracket.start()])
            mark = bracket.start()

        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            kept.append(_blank(text[mark : bracket.end()]))
            mark = bracket.end()
        elif depth < 0:
            problem = "a ) closes no variation"
            break
        elif depth > MAX_NESTING:
            problem = f"variations are nested past the limit of {MAX_NESTING}"
            break

    if depth:
        return "".join(kept), Unreadable(problem, line + text.count("\n", 0, mark))
    return "".join(kept) + text[mark:], None


def read_sections(chunk: Chunk) -> dict[str, Section]:
    """A board from `split_boards`, by tag name in lower case, with each `#` filled in."""
    sections: dict[str, Section] = {}
    section = Section("", "", chunk.line, [], [])
    line, seen = chunk.line, 0

    for part in _SECTION_PARTS.finditer(chunk.text):
        line += chunk.text.count("\n", seen, part.start())
        seen = part.start()
        name, value, word, stray = part.groups()

        if stray:
            opened = "a comment opens with {" if stray == "{" else "a tag opens with ["
            raise Unreadable(f"{opened} and is never closed", line)
        if name:
            name = name.lower()
            value = (chunk.context or {}).get(name, "") if value == "#" else value.removeprefix("##")
            section = Section(name, _unescaped(value), line, [], [])
            sections.setdefault(name, section)
        elif word:
            section.words.append(word)
            section.lines.append(line)
    return sections
