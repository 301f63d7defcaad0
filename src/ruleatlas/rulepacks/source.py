"""From what a caller hands over, a dict or a path, to a private JSON document within the limits."""

import json
import os
import stat
from pathlib import Path
from typing import Any

from ruleatlas.core.errors import RuleError, quoted
from ruleatlas.core.values import pointer
from ruleatlas.rulepacks.limits import MAX_BYTES, MAX_DEPTH, MAX_NUMBER, exceeded
from ruleatlas.rulepacks.values import count_values

TOO_LARGE = "the rulepack is larger than 1 MiB"


class _Repeats(dict[str, Any]):
    """An object that named a key twice. It is refused later, once its path is known."""

    key: str


def read_document(rules_or_path: object) -> Any:
    if isinstance(rules_or_path, str | os.PathLike):
        rules_or_path = _parse(_read_file(rules_or_path))

    count_values(rules_or_path, "the rulepack", "")
    document = _Copier().copy(rules_or_path, "")
    if len(json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()) > MAX_BYTES:
        raise exceeded(TOO_LARGE, "")
    return document


def _invalid(message: str, path: str = "") -> RuleError:
    return RuleError("INVALID_RULEPACK", message, path)


def _read_file(name: str | os.PathLike[str]) -> bytes:
    if "://" in str(name):
        raise _invalid("a rulepack is read from a local file, never from a URL")

    try:
        path = Path(name)
        mode = path.lstat().st_mode
        if not stat.S_ISREG(mode):
            found = "a symbolic link" if stat.S_ISLNK(mode) else "not a regular file"
            raise _invalid(f"{path} is {found}; give the rulepack's own file")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, TypeError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "not a usable path"
        raise _invalid(f"cannot read {str(name)[:200]!r}: {reason}") from None

    if len(content) > MAX_BYTES:
        raise exceeded(TOO_LARGE, "")
    return content


def _parse(content: bytes) -> Any:
    try:
        return json.loads(content, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise _invalid(f"not JSON: line {error.lineno}, column {error.colno}: {error.msg}") from None
    except UnicodeDecodeError as error:
        raise _invalid(f"byte {error.start} is not {error.encoding}; save the file as UTF-8") from None
    except ValueError:
        raise _invalid("a number in the file has too many digits") from None
    except RecursionError:
        raise exceeded(f"the rulepack is nested more than {MAX_DEPTH} deep", "") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            repeats = _Repeats(pairs)
            repeats.key = key
            return repeats
        members[key] = value
    return members


class _Copier:
    """Copies plain JSON, and stops early at text that could not fit the size limit."""

    def __init__(self) -> None:
        self.characters = 0

    def copy(self, value: object, path: str) -> Any:
        try:
            return self._copy(value)
        except RuleError as error:
            raise RuleError(error.code, error.message, path + (error.path or "")) from None

    def _copy(self, value: object) -> Any:
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return self._text(value)
        if isinstance(value, int | float):
            if not -MAX_NUMBER <= value <= MAX_NUMBER:
                raise _invalid("a number must be finite and at most 2^53 - 1 in size")
            return int(value) if isinstance(value, int) else float(value)
        if isinstance(value, list):
            return [self.copy(item, f"/{index}") for index, item in enumerate(value)]
        if isinstance(value, _Repeats):
            raise _invalid(f"the key {quoted(value.key)} appears twice", pointer("", value.key))
        if isinstance(value, dict):
            return {self._text(key): self.copy(member, pointer("", key)) for key, member in value.items()}
        raise _invalid(f"a Python {type(value).__name__} is not a JSON value")

    def _text(self, text: object) -> str:
        if not isinstance(text, str):
            raise _invalid("an object's keys must be strings")

        self.characters += len(text)
        if self.characters > MAX_BYTES:
            raise exceeded(TOO_LARGE)
        try:
            return text.encode().decode()
        except UnicodeEncodeError:
            raise _invalid("a string holds half of a surrogate pair") from None
