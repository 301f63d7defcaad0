"""Write docs/catalogue.md from the profiles' own declarations."""

from itertools import groupby
from pathlib import Path

import ruleatlas

PAGE = Path(__file__).parents[1] / "docs" / "catalogue.md"
FAMILIES = {
    "board": ("Board games", "board chess-family"),
    "puzzles": ("Puzzles", "puzzles"),
    "cards": ("Card and tile games", "cards"),
    "poker": ("Poker", "poker"),
    "casino": ("Casino games", "table"),
    "dice": ("Dice games", "table"),
    "party": ("Party games", "table"),
    "team": ("Team sports", "team bat-and-ball"),
    "net": ("Net and racket sports", "net"),
    "target": ("Target sports", "target"),
    "combat": ("Combat sports", "combat"),
    "race": ("Races", "race"),
    "measured": ("Measured events", "measured"),
    "judged": ("Judged sports", "judged"),
}
INTRODUCTION = """\
# Catalogue

`ruleatlas show SLUG` gives a profile's laws, options, actions and limitations. This page is written by
`python -m tools.catalogue`.

Every profile passes the conformance suite and its own scenarios. Those were written by models, as were the rules, and
for {scenarios} profiles they are the only evidence: no rulebook's publisher has checked them. {engines} profiles are
also compared with an independent engine, and {records} replay real records; the last column says which.
"""


def row(profile):
    options = ruleatlas.describe(profile["game_id"])["options"]
    evidence = [
        f"**{kind}:** {each}"
        for kind, key in (("Engine", "engines"), ("Records", "records"))
        for each in profile["evidence"][key]
    ]
    cells = [
        profile["game_id"],
        f"`{profile['slug']}`",
        ", ".join(f"`{option['key']}`" for option in options),
        "<br>".join(evidence) or "Scenarios",
    ]
    return f"| {' | '.join(cells)} |"


def page():
    profiles = [each for each in ruleatlas.list_games() if each["implementation_status"] == "accepted"]
    profiles.sort(key=lambda profile: list(FAMILIES).index(profile["family"]))
    evidence = [profile["evidence"] for profile in profiles]
    lines = [
        INTRODUCTION.format(
            scenarios=sum(not (each["engines"] or each["records"]) for each in evidence),
            engines=sum(bool(each["engines"]) for each in evidence),
            records=sum(bool(each["records"]) for each in evidence),
        )
    ]
    for family, members in groupby(profiles, key=lambda profile: profile["family"]):
        title, guides = FAMILIES[family]
        links = ", ".join(f"[{guide}.md](games/{guide}.md)" for guide in guides.split())
        lines += [
            f"## {title}\n",
            f"How they are recorded: {links}.\n",
            "| ID | Slug | Options | Evidence |",
            "|---|---|---|---|",
            *map(row, members),
            "",
        ]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
