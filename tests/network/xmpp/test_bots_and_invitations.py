"""The referee's calls that reach outside the room."""

from tests.network.xmpp.prosody import DOMAIN, RPS, RPS_URI, seated, table_id
from tests.network.xmpp.volity_client import OK, fields_of

ZOE = f"players@{DOMAIN}/Zo%C3%AB"


def test_a_built_in_bot_joins_standing_readies_itself_and_plays(ann):
    [table] = seated(RPS, ann)
    [offer] = ann.items(RPS, "bots")
    bot = table.do("volity.add_bot", offer["node"], offer["jid"])
    assert bot.startswith(f"rock_paper_scissors@{DOMAIN}/bot_")
    ann.wait(lambda: (bot, "bot") in table.occupants.values())
    assert ann.info(bot) == {"volity-role": "bot"}

    table.do("game.no_ties", 0)
    table.do("volity.sit", bot)
    assert table.news()[-2:] == [("volity.player_sat", bot, "black"), ("volity.player_ready", bot)]
    assert table.call("volity.remove_bot", bot) == ["volity.bot_seated"]
    assert table.call("volity.remove_bot", ann.jid) == ["volity.not_bot", f"literal.{ann.jid}"]
    table.do("volity.ready")
    table.do("game.choose_hand", "rock")
    ann.hears("volity.end_game")

    table.do("volity.stand", bot)
    table.do("volity.remove_bot", bot)
    ann.wait(lambda: len(table.occupants) == 2)
    assert table.call("volity.remove_bot", bot) == ["volity.jid_not_present", f"literal.{bot}"]
    assert table.call("volity.add_bot", "urn:chessmaster", "") == ["volity.bot_not_available"]


def test_a_factorys_bot_is_ordered_seated_and_dismissed(ann, log_in):
    table, factory, bot = ann.new_table(RPS), log_in("cyd", role="factory"), log_in("cyd", role="bot")
    factory.answers["volity.new_bot"] = lambda uri, _: (
        [OK, bot.jid] if uri == "urn:rock" else ["volity.bot_not_available"]
    )
    assert table.call("volity.add_bot", "urn:paper", factory.jid) == ["volity.bot_not_available"]
    assert table.call("volity.add_bot", "urn:rock", "cyd@localhost/off") == [
        "volity.relay_failed",
        "literal.cyd@localhost/off",
    ]
    assert table.do("volity.add_bot", "urn:rock", factory.jid) == bot.jid
    assert factory.calls[-1] == ("volity.new_bot", "urn:rock", table.room)

    second = log_in("bob", role="bot").join(table.room)
    first = bot.join(table.room)
    for each in (first, second):
        table.do("volity.sit", each.jid)
    assert first.call("volity.ready") == 609

    table.do("volity.stand", bot.jid)
    table.do("volity.remove_bot", bot.jid)
    assert first.news()[-1] == ("volity.leave_table",)
    table.sit()
    assert first.news() == []


def test_a_full_jid_is_invited_by_a_call_and_a_bare_one_by_a_message(ann, bob, log_in):
    table, guest = ann.new_table(RPS), log_in("guest")
    details = {
        "player": ann.jid,
        "table": table.room,
        "referee": table.referee,
        "parlor": RPS,
        "ruleset": RPS_URI,
        "name": "Rock, Paper, Scissors",
    }
    table.do("volity.invite_player", bob.jid, "<b>Come</b> & play")
    assert bob.calls == [("volity.receive_invitation", details | {"message": "<b>Come</b> & play"})]

    table.do("volity.invite_player", guest.bare)
    [message] = guest.wait(lambda: guest.messages)
    assert table.room in message.findtext("{*}body")
    form = fields_of(message.find("{http://volity.org/protocol/form}volity"))
    assert form == details | {"FORM_TYPE": "http://volity.org/protocol/form/invite"}

    assert table.call("volity.invite_player", ann.jid) == ["volity.jid_present", f"literal.{ann.jid}"]
    assert table.call("volity.invite_player", "bob@localhost/off") == [
        "volity.relay_failed",
        "literal.bob@localhost/off",
    ]


def test_invitations_cross_between_http_and_xmpp(ann, web):
    theirs = web.open("rock_paper_scissors")
    web.do(theirs, "volity.invite_player", player=ann.jid, message="bell\x07")
    _, invitation = ann.hears("volity.receive_invitation")
    assert (invitation["player"], invitation["message"]) == (ZOE, "bell\ufffd")
    assert table_id(ann.join(invitation["table"])) == theirs

    ours = ann.new_table(RPS)
    ours.do("volity.invite_player", ZOE)
    assert web.get("/invitations")["items"][0]["table"] == table_id(ours)


def test_an_http_player_whose_name_is_taken_in_the_room_gets_another_nick(ann, web):
    _, room = ann.call(RPS, "volity.new_table")
    table = ann.join(room, "Zoë")
    web.do(table_id(table), "table.join")
    ann.wait(lambda: (ZOE, "player") in table.occupants.values())
    web.do(table_id(table), "table.leave")
    ann.wait(lambda: list(table.occupants) == ["referee", "Zoë"])
