"""The schema, as the steps that lead to it, and how an older database is brought up to date."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from badugi.store.files import save_copy

# Step n takes the schema from version n to n + 1. A released step is never edited. Each is SQL
# alone and decodes no record, so that a damaged deal cannot stop it. A statement ends where a
# semicolon ends a line.
STEPS = (
    """
    CREATE TABLE tables (id TEXT PRIMARY KEY, state TEXT NOT NULL);
    CREATE TABLE chats (table_id TEXT PRIMARY KEY, lines TEXT NOT NULL);
    CREATE TABLE members (
        visitor TEXT, table_id TEXT, joined INTEGER NOT NULL, PRIMARY KEY (visitor, table_id)
    ) WITHOUT ROWID;
    CREATE TABLE deals (
        id INTEGER PRIMARY KEY,
        owner TEXT NOT NULL,
        key TEXT NOT NULL,
        source TEXT NOT NULL,
        time INTEGER NOT NULL,
        table_id TEXT,
        number INTEGER,
        game TEXT NOT NULL,
        players INTEGER NOT NULL,
        unit TEXT NOT NULL,
        bb REAL,
        net TEXT,
        position TEXT,
        dealt INTEGER,
        habits TEXT,
        seats TEXT NOT NULL,
        record TEXT NOT NULL,
        UNIQUE (owner, key)
    );
    CREATE INDEX deals_by_time ON deals (
        owner, time, id, source, game, players, unit, bb, net, position, dealt, habits
    );
    CREATE INDEX deals_by_table ON deals (table_id, number) WHERE table_id IS NOT NULL
    """,
    # Version 2: columns and `seats` rows, in place of a string of habits and JSON. A checksum for
    # each new record. In `brought`, what each owner's imported and entered deals take up.
    """
    ALTER TABLE deals RENAME TO old_deals;
    CREATE TABLE deals (
        id INTEGER PRIMARY KEY,
        owner TEXT NOT NULL,
        key TEXT NOT NULL,
        source TEXT NOT NULL,
        time INTEGER NOT NULL,
        table_id TEXT,
        number INTEGER,
        game TEXT NOT NULL,
        players INTEGER NOT NULL,
        unit TEXT NOT NULL,
        bb REAL, net TEXT, position TEXT, dealt INTEGER,
        entered INTEGER, raised INTEGER,
        reached_showdown INTEGER, won_showdown INTEGER, snowed INTEGER,
        first_draw INTEGER, second_draw INTEGER, last_draw INTEGER,
        checksum INTEGER,
        record TEXT NOT NULL,
        UNIQUE (owner, key)
    );
    CREATE TABLE seats (
        deal INTEGER REFERENCES deals ON DELETE CASCADE,
        name TEXT,
        bb REAL, net TEXT, position TEXT, dealt INTEGER,
        entered INTEGER, raised INTEGER,
        reached_showdown INTEGER, won_showdown INTEGER, snowed INTEGER,
        first_draw INTEGER, second_draw INTEGER, last_draw INTEGER,
        PRIMARY KEY (deal, name)
    ) WITHOUT ROWID;
    INSERT INTO deals
    SELECT
        id, owner, key, source, time, table_id, number, game, players, unit,
        bb, net, position, dealt, {habits}, NULL, record
    FROM old_deals;
    INSERT OR IGNORE INTO seats
    SELECT deal, name, bb, net, position, dealt, {habits}
    FROM (
        SELECT
            old_deals.id AS deal,
            seat.key AS name,
            json_extract(value, '$[0]') AS bb,
            json_extract(value, '$[1]') AS net,
            json_extract(value, '$[2]') AS position,
            json_extract(value, '$[3]') AS dealt,
            json_extract(value, '$[4]') AS habits
        FROM old_deals, json_each(CASE WHEN json_valid(seats) THEN seats END) AS seat
        WHERE seat.type = 'array'
        LIMIT -1  -- so that each value is extracted once, and not at each use
    );
    DROP TABLE old_deals;
    CREATE INDEX deals_by_time ON deals (
        owner, time, id, key, source, game, players, unit, bb, net, position, dealt,
        entered, raised, reached_showdown, won_showdown, snowed, first_draw, second_draw, last_draw
    );
    CREATE INDEX deals_by_table ON deals (table_id, number) WHERE table_id IS NOT NULL;
    CREATE TABLE brought (owner TEXT PRIMARY KEY, bytes INTEGER NOT NULL) WITHOUT ROWID;
    INSERT INTO brought
    SELECT owner, sum(length(record) + {beside}) FROM deals
    WHERE source IN {sources} GROUP BY owner;
    CREATE TRIGGER deal_brought AFTER INSERT ON deals WHEN new.source IN {sources} BEGIN
        INSERT INTO brought VALUES (new.owner, length(new.record) + {beside})
        ON CONFLICT (owner) DO UPDATE SET bytes = bytes + excluded.bytes; END;
    CREATE TRIGGER deal_deleted AFTER DELETE ON deals WHEN old.source IN {sources} BEGIN
        UPDATE brought SET bytes = bytes - length(old.record) - {beside}
        WHERE owner = old.owner; END
    """.format(
        habits=", ".join(f"nullif(substr(habits, {at}, 1), '-')" for at in range(1, 9)),
        sources="('import', 'entered')",
        beside=800,  # bytes, about: a deal's columns, its seats and its places in the indexes
    ),
    # Tournaments. `members` and `deals` name one by its id, as they do a table.
    """
    CREATE TABLE tournaments (id TEXT PRIMARY KEY, wakes_at INTEGER);
    CREATE TABLE tournament_parts (
        tournament TEXT NOT NULL, name TEXT NOT NULL, state TEXT NOT NULL, UNIQUE (tournament, name)
    )
    """,
    # The coach's grades, which count in `brought` too. In `adopted`, the id of the last terminal
    # deal that each visitor has been given.
    """
    CREATE TABLE grades (
        deal INTEGER NOT NULL REFERENCES deals ON DELETE CASCADE,
        player TEXT,
        owner TEXT NOT NULL,
        grader TEXT NOT NULL,
        mistakes INTEGER NOT NULL,
        data BLOB NOT NULL
    );
    CREATE INDEX grades_by_deal ON grades (deal, player);
    CREATE TRIGGER grades_kept AFTER INSERT ON grades BEGIN
        INSERT INTO brought VALUES (new.owner, length(new.data))
        ON CONFLICT (owner) DO UPDATE SET bytes = bytes + excluded.bytes; END;
    CREATE TRIGGER grades_deleted AFTER DELETE ON grades BEGIN
        UPDATE brought SET bytes = bytes - length(old.data)
        WHERE owner = old.owner; END;
    CREATE TABLE adopted (owner TEXT PRIMARY KEY, last_deal INTEGER NOT NULL) WITHOUT ROWID
    """,
    # The trainer's memory. Days are those of the owner's calendar, such as 2026-03-01.
    """
    CREATE TABLE drill_progress (owner TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE drill_answers (
        id INTEGER PRIMARY KEY, owner TEXT NOT NULL, key TEXT NOT NULL, UNIQUE (owner, key)
    );
    CREATE INDEX drill_answers_in_order ON drill_answers (owner);
    CREATE TABLE drill_cards (
        id INTEGER PRIMARY KEY,
        owner TEXT NOT NULL,
        key TEXT NOT NULL,
        deal TEXT,
        added TEXT NOT NULL,
        due TEXT NOT NULL,
        is_new INTEGER NOT NULL,
        data BLOB NOT NULL,
        UNIQUE (owner, key),
        FOREIGN KEY (owner, deal) REFERENCES deals (owner, key) ON DELETE CASCADE
    );
    CREATE INDEX drill_cards_by_day ON drill_cards (owner, due);
    CREATE INDEX drill_cards_by_deal ON drill_cards (owner, deal)
    """,
    # Clubs. `invitation` and `feed` are digests of secrets. A plan needs attention at `due`.
    """
    CREATE TABLE clubs (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, time_zone TEXT NOT NULL, invitation TEXT UNIQUE
    );
    CREATE TABLE club_members (
        club TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
        visitor TEXT NOT NULL,
        is_organiser INTEGER NOT NULL,
        joined INTEGER NOT NULL,
        feed TEXT UNIQUE,
        PRIMARY KEY (club, visitor)
    ) WITHOUT ROWID;
    CREATE INDEX club_members_by_visitor ON club_members (visitor);
    CREATE TABLE club_plans (
        id TEXT PRIMARY KEY,
        club TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
        due INTEGER NOT NULL,
        data TEXT NOT NULL
    );
    CREATE INDEX club_plans_by_club ON club_plans (club);
    CREATE INDEX club_plans_by_due ON club_plans (due)
    """,
    # Results, ratings and seasons. A result with no `game` was played with real cards. A line's
    # `person` is a visitor, or stands in for one, and its `score` is points or big blinds.
    """
    CREATE TABLE results (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT,
        kind TEXT NOT NULL,
        club TEXT REFERENCES clubs ON DELETE SET NULL,
        title TEXT NOT NULL,
        time INTEGER NOT NULL,
        entries INTEGER,
        is_struck INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX results_by_game ON results (game, kind, time) WHERE game NOT NULL;
    CREATE INDEX results_by_club ON results (club, time) WHERE club NOT NULL;
    CREATE TABLE result_lines (
        result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
        number INTEGER NOT NULL,
        person TEXT NOT NULL,
        name TEXT NOT NULL,
        score REAL NOT NULL,
        place INTEGER, rating REAL, rating_change REAL,
        deals INTEGER, last_deal INTEGER,
        PRIMARY KEY (result, number)
    ) WITHOUT ROWID;
    CREATE INDEX result_lines_by_person ON result_lines (person);
    CREATE TABLE result_notes (
        result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
        action TEXT NOT NULL,
        organiser TEXT,
        time INTEGER NOT NULL
    );
    CREATE INDEX result_notes_by_result ON result_notes (result);
    CREATE TRIGGER club_closed BEFORE DELETE ON clubs BEGIN
        DELETE FROM results WHERE club = old.id AND game IS NULL; END;
    CREATE TABLE ratings (
        visitor TEXT PRIMARY KEY, mean REAL NOT NULL, deviation REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE seasons (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        club TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
        name TEXT NOT NULL,
        first_day TEXT NOT NULL,
        last_day TEXT NOT NULL
    );
    CREATE INDEX seasons_by_club ON seasons (club)
    """,
    # Profiles. A deleted one keeps its row, under a neutral name. Each secret is kept as a digest.
    """
    CREATE TABLE profiles (
        visitor TEXT PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        created INTEGER NOT NULL,
        is_owner INTEGER NOT NULL DEFAULT 0,
        is_barred INTEGER NOT NULL DEFAULT 0,
        is_invited INTEGER NOT NULL DEFAULT 0,
        is_deleted INTEGER NOT NULL DEFAULT 0,
        recovery_digest TEXT UNIQUE
    ) WITHOUT ROWID;
    CREATE TABLE devices (
        digest TEXT PRIMARY KEY,
        id TEXT NOT NULL,
        visitor TEXT NOT NULL REFERENCES profiles,
        label TEXT NOT NULL,
        added INTEGER NOT NULL,
        seen INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX devices_by_visitor ON devices (visitor);
    CREATE TABLE links (
        purpose TEXT,
        subject TEXT,
        digest TEXT NOT NULL UNIQUE,
        expires INTEGER NOT NULL,
        PRIMARY KEY (purpose, subject)
    ) WITHOUT ROWID
    """,
    # The site as a whole, in one row at most.
    """
    CREATE TABLE site (id INTEGER PRIMARY KEY, is_closed INTEGER, address TEXT)
    """,
    # The unfinished games that are listed, or are a club's. The columns are those of `Listing`.
    """
    CREATE TABLE listings (
        id TEXT PRIMARY KEY, club TEXT, is_listed INTEGER NOT NULL, members_only INTEGER NOT NULL,
        kind TEXT NOT NULL, title TEXT NOT NULL, stakes TEXT NOT NULL, host TEXT NOT NULL,
        status TEXT NOT NULL, starts_at INTEGER, starts_when_full INTEGER NOT NULL,
        seats INTEGER NOT NULL, players INTEGER NOT NULL, bots INTEGER NOT NULL,
        guest_bots INTEGER NOT NULL, is_open INTEGER NOT NULL, active INTEGER NOT NULL
    );
    CREATE INDEX listings_in_lobby ON listings (active) WHERE is_listed;
    CREATE INDEX listings_by_club ON listings (club) WHERE club NOT NULL;
    CREATE INDEX listings_of_club_tables ON listings (status, active)
        WHERE club NOT NULL AND kind = 'table'
    """,
)
LATEST = len(STEPS)


def version_of(connection: sqlite3.Connection) -> int:
    """0 for a new database."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Take the database at `path` to the latest version, in one transaction.

    Unless it is new, the caller holds the server's lock, and a copy is saved first. If this raises
    or is killed, the database is as it was.
    """
    with connection:
        connection.execute("BEGIN IMMEDIATE")  # no write can slip in between the copy and the steps
        version = version_of(connection)
        if version >= LATEST:  # another process was first
            return
        if version:
            save_copy(path, path.with_suffix(f".version{version}{path.suffix}"))
        for step in STEPS[version:]:
            for statement in step.split(";\n"):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {LATEST}")
    with suppress(sqlite3.OperationalError):  # on a full disk the log can wait: it is as safe
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or it stays as large as the deals
