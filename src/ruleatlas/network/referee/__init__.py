"""The referee: it runs one table of any game, over any transport.

A table is its log. A method (`seating`, `play`, `officiating`) checks a call and records `changes`;
`upkeep` adds what follows from them; `referee` commits them as one entry and tells the listeners.
"""
