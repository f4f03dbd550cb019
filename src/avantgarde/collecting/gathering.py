"""Lists a source's open paintings, chooses among them, and downloads their images."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from os import PathLike
from pathlib import Path

from avantgarde._base.errors import AvantgardeError
from avantgarde._base.files import users_path
from avantgarde._base.options import nearest_name, public, take
from avantgarde._base.progress import Progress, silent
from avantgarde._base.threads import blocks
from avantgarde._base.web.addresses import origin_of, without_secrets
from avantgarde._base.web.errors import (
    ChallengeError,
    DownloadError,
    HostError,
    PassingError,
    RateLimitError,
    download_cure,
)
from avantgarde._base.web.fetch import Fetcher
from avantgarde.catalog.museums.options import SOURCES, Collecting
from avantgarde.catalog.museums.paintings import Painting, spread
from avantgarde.catalog.museums.service import Museum, Service
from avantgarde.collecting.folder import CollectedFolder, collecting_into
from avantgarde.media.images.downloads import downloaded_image

# Collecting takes hours and is left to run, so it waits longer than scoring does.
_LONGEST_PAUSE_SECONDS = 15 * 60
# Wikidata gives a query a minute.
_SILENCE_SECONDS = 75
_BATCH = 50
_MOST_FAILURES_IN_A_ROW = 20


@dataclass(frozen=True)
class Collected:
    """What `collect` has gathered. It stands for its catalogue wherever a path is taken."""

    catalogue: Path
    """The file to score."""
    works: int
    """How many the folder holds, from any source."""
    added: int
    """How many of those are new."""
    left_out: Mapping[str, int]
    """How many of the works that the source listed cannot be used, for each reason."""
    failed: Mapping[str, str]
    """By id, why a work's image did not come."""

    def __fspath__(self) -> str:
        return str(self.catalogue)


@public(Collecting)
def collect(
    source: str,
    output: str | PathLike[str],
    *,
    limit: int | None = None,
    years: str | None = None,
    contact: str | None = None,
    endpoint: str | None = None,
    progress: Progress = silent,
) -> Collected:
    """Gather openly licensed paintings into a folder, as `avantgarde collect` does. Call it again to resume.

    Returns
    -------
    Collected
        The path of the catalogue, and the counts of works.

    Parameters
    ----------
    source
        "cleveland", "nga" or "wikidata".
    output
        The folder for `catalogue.csv` and `images`. Nothing else in it is touched.
    progress
        Called with a stage's name, the steps done and the steps in all.
    """
    options, source = take(Collecting, locals()), source.strip().lower()
    museum = _museum(source, options)
    patience = {"longest_pause": _LONGEST_PAUSE_SECONDS, "silence": _SILENCE_SECONDS}
    with (
        collecting_into(users_path(output)) as folder,
        Fetcher(contact, connections=museum.connections, **patience) as fetcher,
    ):
        limit = limit or museum.default_limit
        service = Service(endpoint or museum.endpoint, fetcher, folder.replies, progress, limit, options.span())
        before, gathering = len(folder.rows), _Gathering(source, museum, service, folder)
        try:
            gathering.run()
        except DownloadError as error:
            raise _stopped(service, folder, error) from error
    failed = {work_id: str(error) for work_id, error in gathering.failed.items()}
    return Collected(folder.catalogue, len(folder.rows), len(folder.rows) - before, dict(service.left_out), failed)


def _museum(source: str, options: Collecting) -> Museum:
    if source not in SOURCES:
        raise AvantgardeError(f'"{source}" is not a source to collect from. {nearest_name(source, SOURCES)}')
    museum: Museum = import_module(f"avantgarde.catalog.museums.{source}").MUSEUM
    if museum.needs_contact and not re.search(r"\S@\S+\.\w|https?://\S+\.\w", options.contact or ""):
        raise AvantgardeError(
            f"{museum.name} requires a way to reach whoever is downloading. Add --contact with your e-mail address."
        )
    if options.endpoint is not None and not origin_of(options.endpoint):
        raise AvantgardeError(f"--endpoint is not a web address. Give one like {museum.endpoint}, or leave it out.")
    return museum


def _stopped(service: Service, folder: CollectedFolder, error: DownloadError) -> AvantgardeError:
    if isinstance(error, PassingError | RateLimitError):
        cure = "Check the connection, and run this again later"
    else:
        cure = download_cure(str(error), "If the service has moved, give its new address with --endpoint")
    kept = f" {folder.catalogue} holds {len(folder.rows):,} works so far, and can be scored." if folder.rows else ""
    return AvantgardeError(f"Stopped collecting from {without_secrets(service.endpoint)}: {error}. {cure}.{kept}")


class _Gathering:
    def __init__(self, source: str, museum: Museum, service: Service, folder: CollectedFolder) -> None:
        self._source, self._museum, self._service, self._folder = source, museum, service, folder
        self._held = sum(
            row["collected_from"] == source and service.wants(int(row["earliest"]), int(row["latest"]))
            for row in folder.rows.values()
        )
        self._in_a_row = 0
        self.failed: dict[str, DownloadError] = {}

    def run(self) -> None:
        """Raises the DownloadError that cut the work short."""
        service = self._service
        if service.limit and self._held >= service.limit:
            return
        listed = self._museum.list_paintings(service)
        works = spread(work for work in listed if service.wants(work.earliest, work.latest))
        rows = self._folder.rows
        elsewhere = {row["wikidata"] for row in rows.values() if row["collected_from"] != self._source} - {""}
        lacking = [work for work in works if work.id not in rows and work.wikidata not in elsewhere]
        goal = min(service.limit or self._held + len(lacking), self._held + len(lacking))
        queue = self._completed(lacking)
        # A work that fails gives its place to the next in line.
        while self._held < goal and self._download(islice(queue, goal - self._held), goal):
            pass
        if self._held < goal:
            self._judge_shortfall()
        if not self._held and (not works or lacking):
            reasons = ", ".join(f"{count:,} {reason}" for reason, count in service.left_out.items())
            raise AvantgardeError(
                f"{self._museum.name} gives no open, dated painting to collect{f' ({reasons})' if reasons else ''}. "
                "Check --years and --endpoint."
            )

    def _completed(self, works: list[Painting]) -> Iterator[Painting]:
        for block in blocks(len(works), _BATCH):
            yield from self._museum.complete(self._service, works[block])

    def _download(self, works: Iterator[Painting], goal: int) -> bool:
        """Whether there were any."""
        service, any_tried = self._service, False

        def download(work: Painting) -> None:
            try:
                with downloaded_image(service.fetcher, work.image, origin_of(service.endpoint)) as image:
                    self._folder.add(work, self._source, image)
            except DownloadError as error:
                self.failed[work.id] = error
                raise

        service.progress("Downloading images", self._held, goal)
        with closing(service.fetcher.each(download, works)) as results:
            for error in results:
                any_tried = True
                if error is None:
                    self._held, self._in_a_row = self._held + 1, 0
                    self._folder.save_if_due()
                # Dead links come first in a resumed run, and say nothing of the rest.
                elif isinstance(error, HostError | PassingError) or not self._held:
                    self._in_a_row += 1
                    if self._in_a_row >= _MOST_FAILURES_IN_A_ROW:
                        raise error
                service.progress("Downloading images", self._held, goal)
        return any_tried

    def _judge_shortfall(self) -> None:
        """A few dead links are normal. A host that has stopped serving is not, nor a source that gave nothing."""
        for error in self.failed.values():
            if isinstance(error, RateLimitError | ChallengeError) or not self._held:
                raise error
