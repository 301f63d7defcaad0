"""Players as an HTTP client would write them."""

import json
import secrets
from contextlib import contextmanager

PASSWORD = "correct horse"
OK = "volity.ok"

FIRST_PLAYER_WINS = (0, 3, 1, 4, 2)
SECOND_PLAYER_WINS = (0, 3, 1, 4, 8, 5)
DRAWN = (0, 1, 2, 4, 3, 5, 7, 6, 8)


class Player:
    def __init__(self, server, name=None, token=None):
        self.server = server
        self.name = name
        self.token = token
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    @classmethod
    def member(cls, server, name=None):
        name = name or f"player-{secrets.token_hex(4)}"
        response = server.http.post("/accounts", json={"name": name, "password": PASSWORD})
        return cls(server, name, response.raise_for_status().json()["token"])

    @classmethod
    def guest(cls, server):
        session = server.http.post("/guests").raise_for_status().json()
        return cls(server, session["name"], session["token"])

    def on(self, server):
        """The same player, calling another worker."""
        return Player(server, self.name, self.token)

    def request(self, method, path, **options):
        return self.server.http.request(method, path, headers=self.headers, **options)

    def get(self, path, **query):
        return self.request("GET", path, params=query).raise_for_status().json()

    def open(self, game, **settings):
        return self.request("POST", f"/parlors/{game}/tables", json=settings).raise_for_status().json()["id"]

    def see(self, table):
        return self.get(f"/tables/{table}")

    def log(self, table):
        return self.get(f"/tables/{table}/log", limit=1000)["items"]

    def record_of(self, table):
        return self.get(f"/records/{self.see(table)['record']}")

    def rating(self, ruleset, player=None):
        """A (rating, games) pair, by default one's own; None if unrated."""
        for each in self.get("/ratings", ruleset=ruleset, limit=1000)["items"]:
            if each["player"] == (player or self.name):
                return round(each["rating"], 2), each["games"]
        return None

    def send(self, table, method, params=None, **fields):
        body = {"method": method, "params": params or {}, **fields}
        return self.request("POST", f"/tables/{table}/rpc", json=body).raise_for_status().json()

    def do(self, table, method, /, **params):
        reply = self.send(table, method, params)
        assert reply["token"] == OK, (method, params, reply)
        return reply["value"]

    def refusal(self, table, method, /, **params):
        """The token with which a call is refused, having checked that it changed nothing."""
        before = self.see(table)
        reply = self.send(table, method, params)
        assert reply["token"] != OK
        assert reply["message"]
        assert self.see(table) == before
        return reply["token"]

    @contextmanager
    def listening(self, table, last_event_id=None):
        headers = self.headers | ({"Last-Event-ID": last_event_id} if last_event_id else {})
        with self.server.http.stream("GET", f"/tables/{table}/events", headers=headers) as response:
            yield Calls(response.raise_for_status().iter_lines())


class Calls:
    """The referee's calls on an event stream."""

    def __init__(self, lines):
        self._lines = lines
        self.last_id = None

    def __iter__(self):
        for line in self._lines:
            field, _, value = line.partition(": ")
            if field == "id":
                self.last_id = value
            elif field == "data":
                call = json.loads(value)
                yield call["method"], call["params"]

    def until(self, method):
        """Every call up to and including the next of one method."""
        heard = []
        for call in self:
            heard.append(call)
            if call[0] == method:
                return heard
        raise AssertionError(f"the stream ended before {method}: {heard}")

    def next(self, method):
        return self.until(method)[-1][1]


def start(game, *seats, bots=0, official=None, **settings):
    """Open a table and begin. A seat is a player or a tuple of them; the first player opens it by default."""
    teams = [seat if isinstance(seat, tuple) else (seat,) for seat in seats]
    host = official or teams[0][0]
    table = host.open(game, **settings)
    for number, team in enumerate(teams):
        for player in team:
            player.do(table, "volity.sit", seat=number)
    for _ in range(bots):
        host.do(table, "volity.sit", player=host.do(table, "volity.add_bot"))
    ready(table, *(player for team in teams for player in team))
    return table


def ready(table, *players):
    for player in players:
        player.do(table, "volity.ready")


def place(table, first, second, cells):
    for turn, cell in enumerate(cells):
        (first, second)[turn % 2].do(table, "game.place", cell=cell)


def tic_tac_toe(first, second, cells=FIRST_PLAYER_WINS, **settings):
    table = start("tic_tac_toe", first, second, **settings)
    place(table, first, second, cells)
    return table


def play_out(table, *players):
    """Make the first listed move for whoever has one, until the game ends."""
    while True:
        for player in players:
            seen = player.see(table)
            if seen["state"] == "setup":
                return seen
            if player.name in seen["legal"]["constraints"]["to_act"]:
                move = seen["legal"]["actions"][0]
                player.do(table, f"game.{move['type']}", **move["params"])


def methods(calls):
    return [method for method, _ in calls]
