"""The scene of a flat race."""

from collections import Counter

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.result_lists import Column, keyed, result_list
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined


@draws("horse_racing")
def horse_racing(sight: Sight) -> Scene:
    rows = sight.summary["standings"]
    crossed = Counter(row["past_the_post"] for row in rows if "past_the_post" in row)

    def lengths(row: Json) -> str:
        margin = row.get("margin")
        return joined([margin != "0.00" and margin, crossed[row.get("past_the_post")] > 1 and "dead heat"])

    amended = any(row.get("past_the_post", row["place"]) != row["place"] for row in rows)
    past_the_post = [keyed("Past the post", "past_the_post")] if amended else []
    after = [keyed("Prize", "prize"), keyed("", "reason")]
    return Scene([result_list(sight, [*past_the_post, Column("Lengths", lengths)], "Time", after)])
