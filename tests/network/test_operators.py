"""`ruleatlas serve` and `ruleatlas admin`, and the schema that they migrate."""

import json
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from ruleatlas import cli
from ruleatlas.network.store.database import Database
from ruleatlas.network.store.schema import metadata
from tests.network.clients import PASSWORD, Player, place, tic_tac_toe
from tests.network.servers import Server, eventually, ruleatlas_command


def complaint(capsys, *arguments):
    with pytest.raises(SystemExit) as leaving:
        cli.main(arguments)
    assert leaving.value.code == 2
    return capsys.readouterr().err


def test_the_migrations_build_the_declared_schema(new_database):
    with closing(Database(new_database())) as database:
        database.migrate()
        database.migrate()
        with database.reading() as connection:
            assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (["--workers", "2"], "need PostgreSQL"),
        (["--only", "chses"], "did you mean 'chess'"),
        (["--limit", "speed=3"], "no limit 'speed'"),
        (["--limit", "open_tables=0"], "above zero"),
        (["--rules", "nowhere.json"], "nowhere.json"),
        (["--bookkeeper", "http://127.0.0.1"], "RULEATLAS_PARLOR_TOKEN"),
        (["--xmpp", "games.localhost"], "RULEATLAS_XMPP_SECRET"),
        (["--database", "mysql://localhost/games"], "SQLite or PostgreSQL"),
        (["--database", "games.db"], "sqlite:///PATH"),
    ],
)
def test_serve_says_what_is_wrong_before_it_starts(capsys, monkeypatch, sqlite, arguments, saying):
    monkeypatch.delenv("RULEATLAS_PARLOR_TOKEN", raising=False)
    monkeypatch.delenv("RULEATLAS_XMPP_SECRET", raising=False)
    assert saying in complaint(capsys, "serve", "--database", sqlite, *arguments)


def test_a_missing_extra_is_named(capsys, monkeypatch, sqlite):
    monkeypatch.setitem(sys.modules, "sqlalchemy", None)
    monkeypatch.delitem(sys.modules, "ruleatlas.network.store.database")
    assert "pip install '.[server]' in a clone" in complaint(capsys, "admin", "export", "--database", sqlite)


@pytest.mark.usefixtures("regulars")
def test_admin_refuses_what_is_not_there(capsys, sqlite, server):
    assert "no database" in complaint(capsys, "admin", "export", "--database", sqlite)
    assert "no such record" in complaint(capsys, "admin", "void", "none", "--database", server.database)
    assert "No account" in complaint(capsys, "admin", "reset-password", "none", "--database", server.database)
    assert "not empty" in complaint(
        capsys, "admin", "backup", server.database + "?", "--database", made(sqlite)
    )


def made(url):
    with closing(Database(url)) as database:
        database.migrate()
    return url


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the data folder is moved by an XDG variable")
def test_with_no_flags_the_database_is_in_the_data_folder(tmp_path):
    with Server(None, env={"XDG_DATA_HOME": str(tmp_path), "RULEATLAS_DATABASE": ""}) as server:
        assert Player.guest(server).open("chess")
    assert (tmp_path / "ruleatlas" / "network.db").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_a_password_reset_ends_the_old_sessions(sqlite):
    with Server(sqlite) as server:
        player = Player.member(server, "Ann")
        player.get("/sessions/current")
        password = server.admin("reset-password", "ann")

        attempts = [{"name": "Ann", "password": each} for each in (PASSWORD, password)]
        assert [server.http.post("/sessions", json=each).status_code for each in attempts] == [401, 201]
        eventually(lambda: player.request("GET", "/sessions/current").status_code == 401)


@pytest.mark.slow
def test_a_live_backup_restores_into_either_database(new_database, tmp_path):
    with Server(new_database()) as server:
        ann, bob = Player.member(server), Player.member(server)
        tic_tac_toe(ann, bob)
        live = tic_tac_toe(ann, bob, cells=(0, 3))
        server.admin("backup", tmp_path / "backup.db")

        export = server.admin("export")
        assert {json.loads(line)["table"] for line in export.splitlines()} >= {
            "accounts",
            "entries",
            "records",
        }
        assert not any(secret in export for secret in ("argon2", "token_hash", ann.token))
        (tmp_path / "games.jsonl").write_text(server.admin("export", "--records"))
        assert (
            json.loads(ruleatlas_command("check", "--json", tmp_path / "games.jsonl").stdout)["declared"]
            == "agrees"
        )

    stored = (tmp_path / "backup.db").read_bytes()
    assert not any(secret.encode() in stored for secret in (PASSWORD, ann.token))

    restored = new_database()
    ruleatlas_command(
        "admin", "backup", restored, "--database", f"sqlite:///{tmp_path}/backup.db"
    ).check_returncode()
    with Server(restored) as server:
        ann, bob = ann.on(server), bob.on(server)
        place(live, ann, bob, (1, 4, 2))
        assert ann.rating("G105")[1] == 2
        assert ann.open("chess")
