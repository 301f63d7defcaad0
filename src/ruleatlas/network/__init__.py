"""The game network: parlors open tables, referees run them, and a bookkeeper keeps records and ratings.

`service.Network` joins the parts and knows no transport. `http` is one transport; `transports` says how
others attach.
"""
