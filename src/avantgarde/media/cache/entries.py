"""The cache's database. Entries are committed as they arrive, so a job that is killed keeps what it finished."""

import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path

from xxhash import xxh3_128

from avantgarde._base.progress import Progress
from avantgarde._base.threads import blocks, threaded_map

_SCHEMA = """
PRAGMA auto_vacuum = INCREMENTAL;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS entries (recipe TEXT, digest BLOB, value BLOB, PRIMARY KEY (recipe, digest));
CREATE TABLE IF NOT EXISTS files (path BLOB PRIMARY KEY, stamp TEXT, digest BLOB);
-- When each was last used. A time in each entry would mean writing it all again at every use.
CREATE TABLE IF NOT EXISTS works (digest BLOB PRIMARY KEY, used REAL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS recipes (recipe TEXT PRIMARY KEY, used REAL) WITHOUT ROWID;
"""
# Steps from each recipe to the next in the index, where DISTINCT would read all of it.
_ADOPT_RECIPES = """
INSERT OR IGNORE INTO recipes
WITH RECURSIVE found(recipe) AS (
    SELECT min(recipe) FROM entries
    UNION ALL SELECT (SELECT min(recipe) FROM entries WHERE recipe > found.recipe) FROM found WHERE recipe NOT NULL
)
SELECT recipe, ? FROM found WHERE recipe NOT NULL
"""
# A file this fresh could change again without its coarse timestamps showing it.
_SETTLED_SECONDS = 3
_BLOCK_BYTES = 1 << 18
_DIGESTS_AT_ONCE = 500


class Cache:
    def __init__(self, database: sqlite3.Connection) -> None:
        database.executescript(_SCHEMA)
        self.opened, self.has_grown = time.time(), False
        self._database = database
        self._used_keys: set[str] = set()
        self._used_digests: set[bytes] = set()

    def get(self, key: str, digest: bytes) -> bytes | None:
        query = "SELECT value FROM entries WHERE recipe = ? AND digest = ?"
        row = self._database.execute(query, (key, digest)).fetchone()
        return row[0] if row else None

    def has(self, key: str, digest: bytes) -> bool:
        return bool(self.holding(key, [digest]))

    def holding(self, key: str, digests: Sequence[bytes]) -> set[bytes]:
        """Those of the digests that have a value. Asking counts as a use."""
        self._used_keys.add(key)
        self._used_digests.update(digests)
        parts = (digests[part] for part in blocks(len(digests), _DIGESTS_AT_ONCE))
        return {digest for part in parts for (digest,) in self._rows("digest", key, part)}

    def joined(self, key: str, digests: Sequence[bytes]) -> bytearray:
        """Their values, end to end. Each must have one."""
        packed = bytearray()
        for part in blocks(len(digests), _DIGESTS_AT_ONCE):
            values = dict(self._rows("digest, value", key, digests[part]))
            packed += b"".join(map(values.__getitem__, digests[part]))
        return packed

    def _rows(self, columns: str, key: str, digests: Sequence[bytes]) -> sqlite3.Cursor:
        query = f"SELECT {columns} FROM entries WHERE recipe = ? AND digest IN ({', '.join('?' * len(digests))})"
        return self._database.execute(query, (key, *digests))

    def put(self, digest: bytes, values: dict[str, bytes]) -> None:
        """Keep one value for each recipe's key."""
        self.put_all({digest: values})

    def put_all(self, works: dict[bytes, dict[str, bytes]]) -> None:
        rows = [(key, digest, value) for digest, values in works.items() for key, value in values.items()]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
            self._database.executemany(
                "INSERT OR REPLACE INTO works VALUES (?, ?)", [(each, self.opened) for each in works]
            )
        self._used_keys.update(key for key, _, _ in rows)
        self.has_grown = True

    def record_uses(self) -> None:
        if not self._used_keys:
            return
        with self._database:
            for table, used in (("works", self._used_digests), ("recipes", self._used_keys)):
                rows = ((name, self.opened) for name in sorted(used))
                self._database.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", rows)
            # Those of a job that was killed, or of version 0.1, count as used just before this job.
            self._database.execute(_ADOPT_RECIPES, (self.opened - 1,))

    def digests(self, paths: Sequence[Path], progress: Progress) -> list[bytes | OSError]:
        """The digest of each file. One that has not changed since it was last read is not read again."""
        found: list[bytes | OSError] = []
        unread = []
        for index, path in enumerate(paths):
            try:
                key, (stamp, settled) = bytes(path.absolute()), _stamp(path)
            except OSError as error:
                found.append(error)
                continue
            row = self._database.execute(
                "SELECT digest FROM files WHERE path = ? AND stamp = ?", (key, stamp)
            ).fetchone()
            found.append(row[0] if row else b"")
            if not row:
                unread.append((index, key, stamp, settled))
        remembered = []
        self.has_grown |= bool(unread)
        for done, digest in enumerate(threaded_map(_digest, (paths[index] for index, *_ in unread))):
            index, key, stamp, settled = unread[done]
            found[index] = digest
            if isinstance(digest, bytes):
                remembered.append((key, stamp if settled else "", digest))
            progress("Reading files", done + 1, len(unread))
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", remembered)
        return found


def _stamp(path: Path) -> tuple[str, bool]:
    status = path.stat()
    settled = time.time() - max(status.st_mtime, status.st_ctime) > _SETTLED_SECONDS
    return f"xxh3 {status.st_size} {status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}", settled


def _digest(path: Path) -> bytes | OSError:
    try:
        with path.open("rb") as file:
            # SHA-256 of a large TIFF takes twice as long as decoding it, and the digest guards no secret.
            digest = xxh3_128()
            while block := file.read(_BLOCK_BYTES):
                digest.update(block)
            return digest.digest()
    except OSError as error:
        return error
