"""Accounts, guests and their sessions."""

import asyncio
import hashlib
import re
import secrets
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import msgspec
from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError

from ruleatlas.network.people import PRACTICE_BOT, Person
from ruleatlas.network.refusals import Conflict, NotFound, OverLimit, Refusal, Unauthenticated
from ruleatlas.network.settings import Limits
from ruleatlas.network.store.database import Database, Lock, take
from ruleatlas.network.store.schema import accounts, login_attempts, sessions

LONGEST_NAME = 32
RESERVED = re.compile(rf"(guest-.*|{PRACTICE_BOT}.*|referee|bookkeeper)")
PASSWORD_LENGTHS = range(8, 1025)
NAMES_PER_ADDRESS = 10
"""An address may fail at this many names' worth of logins before it is shut out altogether."""

TRUST_SECONDS = 5
"""How long a worker believes a token without asking the database, and so how late it sees a revocation."""
MOST_TRUSTED = 50_000

HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
"""Argon2id with the costs that OWASP recommends."""


class Session(msgspec.Struct, frozen=True):
    person: Person
    token: str


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def name_key(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


class Accounts:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database = database
        self._limits = limits
        self._trusted: dict[str, tuple[Person, float]] = {}
        # Its own threads: a rush of logins must not use up those that commit moves, or the memory.
        self._hashing = ThreadPoolExecutor(max_workers=2, thread_name_prefix="argon2")

    async def register(self, name: str, password: str) -> Session:
        name = _checked_name(name)
        _check_password(password)
        hashed = await asyncio.wrap_future(self._hashing.submit(HASHER.hash, password))
        try:
            return await self._database.write(self._create, Person(name, name), hashed)
        except IntegrityError as error:
            raise Conflict("network.name_taken", f"The name {name} is taken.") from error

    async def admit_guest(self) -> Session:
        while True:
            name = f"guest-{secrets.token_hex(4)}"
            try:
                return await self._database.write(self._create, Person(name, name, "guest"), None)
            except IntegrityError:
                continue

    async def sign_in(self, name: str, password: str, address: str) -> Session:
        key = name_key(name)
        account = await self._database.write(self._attempt, key, address)
        if account is not None:
            name, hashed = account
            if await asyncio.wrap_future(self._hashing.submit(_verify, hashed, password)):
                return await self._database.write(self._succeed, Person(name, name), address)
        raise Unauthenticated("network.bad_credentials", "No account has that name and password.")

    async def sign_out(self, token: str) -> None:
        hashed = token_hash(token)
        await self._database.write(lambda db: db.execute(sessions.delete().filter_by(token_hash=hashed)))
        self._trusted.pop(hashed, None)

    def last_known(self, token: str) -> Person | None:
        """Whose token this was when it was last checked. Enough to count requests by, and no more."""
        return self._trusted.get(token_hash(token), (None, 0.0))[0]

    async def identify(self, token: str) -> Person:
        hashed = token_hash(token)
        person, until = self._trusted.get(hashed, (None, 0.0))
        if person and time.monotonic() < until:
            return person

        person = await self._database.read(_holder, hashed)
        if person is None:
            self._trusted.pop(hashed, None)
            raise Unauthenticated("network.bad_token", "That token is unknown or has expired. Sign in again.")

        if len(self._trusted) >= MOST_TRUSTED:
            self._trusted.clear()
        self._trusted[hashed] = person, time.monotonic() + TRUST_SECONDS
        return person

    def _create(self, connection: Connection, person: Person, hashed: str | None) -> Session:
        row = {"name_key": name_key(person.name), "name": person.name, "password_hash": hashed}
        connection.execute(accounts.insert().values(**row, created_at=time.time()))
        return self._open_session(connection, person)

    def _attempt(self, connection: Connection, key: str, address: str) -> tuple[str, str] | None:
        """Count a login as failed until it succeeds, so that guesses sent together are limited too."""
        now, window = time.time(), self._limits.failed_login_seconds
        take(connection, Lock.QUOTAS)
        connection.execute(login_attempts.delete().where(login_attempts.c.at < now - window))

        tried = connection.scalars(select(login_attempts.c.name_key).filter_by(address=address)).all()
        allowed = self._limits.failed_logins
        if tried.count(key) >= allowed or len(tried) >= allowed * NAMES_PER_ADDRESS:
            raise OverLimit("failed_logins", f"Too many failed logins. Wait {window:g} seconds.", window)
        connection.execute(login_attempts.insert().values(address=address, name_key=key, at=now))

        account = connection.execute(select(accounts).filter_by(name_key=key)).first()
        return (account.name, account.password_hash) if account and account.password_hash else None

    def _succeed(self, connection: Connection, person: Person, address: str) -> Session:
        key = name_key(person.name)
        connection.execute(login_attempts.delete().filter_by(address=address, name_key=key))
        connection.execute(
            sessions.delete().filter_by(name_key=key).where(sessions.c.expires_at < time.time())
        )
        return self._open_session(connection, person)

    def _open_session(self, connection: Connection, person: Person) -> Session:
        token = new_token()
        row = {"token_hash": token_hash(token), "name_key": name_key(person.name)}
        connection.execute(
            sessions.insert().values(**row, expires_at=time.time() + self._limits.session_seconds)
        )
        return Session(person, token)


def registered_name(connection: Connection, name: str) -> str | None:
    """An account's name as its owner spelled it."""
    spelled: str | None = connection.scalar(select(accounts.c.name).filter_by(name_key=name_key(name)))
    return spelled


def reset_password(connection: Connection, name: str, password: str) -> None:
    """Set a password, end the account's sessions and forgive its failed logins."""
    _check_password(password)
    key = name_key(name)
    member = accounts.update().filter_by(name_key=key).where(accounts.c.password_hash.is_not(None))
    if not connection.execute(member.values(password_hash=HASHER.hash(password))).rowcount:
        raise NotFound("network.unknown_player", f"No account is named {name}.")

    connection.execute(sessions.delete().filter_by(name_key=key))
    connection.execute(login_attempts.delete().filter_by(name_key=key))


def _holder(connection: Connection, hashed: str) -> Person | None:
    live = (sessions.c.token_hash == hashed) & (sessions.c.expires_at > time.time())
    account = connection.execute(select(accounts).join(sessions).where(live)).first()
    if account is None:
        return None
    return Person(account.name, account.name, "member" if account.password_hash else "guest")


def _verify(hashed: str, password: str) -> bool:
    try:
        return HASHER.verify(hashed, password)
    except VerificationError:
        return False


def _checked_name(name: str) -> str:
    name = unicodedata.normalize("NFKC", name).strip()
    plain = all(unicodedata.category(letter)[0] in "LMN" or letter in "_-." for letter in name)
    if not (plain and name[:1].isalnum() and len(name) <= LONGEST_NAME):
        raise Refusal(
            "network.bad_name",
            f"A name is 1 to {LONGEST_NAME} letters, digits, dots, dashes and underscores, "
            "and starts with a letter or digit.",
        )
    if RESERVED.fullmatch(name_key(name)):
        raise Conflict("network.name_taken", f"The name {name} is reserved.")
    return name


def _check_password(password: str) -> None:
    if len(password) not in PASSWORD_LENGTHS:
        shortest, longest = PASSWORD_LENGTHS[0], PASSWORD_LENGTHS[-1]
        raise Refusal("network.bad_password", f"A password has {shortest} to {longest} characters.")
