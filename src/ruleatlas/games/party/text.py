"""Comparing what people type."""

import unicodedata


def tidied(text: str) -> str:
    """In Unicode's compatibility form, with spaces trimmed and collapsed."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def folded(text: str) -> str:
    """The same for any two spellings that differ only in case, spacing or Unicode form."""
    return tidied(tidied(text).casefold())


def unaccented(letter: str) -> str:
    """A letter without its marks, even one that Unicode does not decompose, such as ł or ø."""
    base = unicodedata.normalize("NFD", letter)[0]
    plain, marked, _ = unicodedata.name(base, "").partition(" WITH ")
    try:
        return unicodedata.lookup(plain) if marked else base
    except KeyError:
        return base
