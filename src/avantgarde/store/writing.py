"""The one way to write in a run: under its lock, into a draft, and then all at once.

An input is never replaced. A file of the user's that stands where one of ours must go is set aside under a new name.
"""

import os
import shutil
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath

import numpy as np

from avantgarde._base.errors import AvantgardeError, AvantgardeWarning
from avantgarde._base.files import flush, replacing, users_path
from avantgarde._base.progress import Progress, silent
from avantgarde.store import layout
from avantgarde.store.inputs import Inputs
from avantgarde.store.ledger import Ledger, Role, entry_for, is_ours, names_under, read_ledger, write_ledger
from avantgarde.store.migrations import unlisted_files, unmarked_inputs
from avantgarde.store.renames import NEW, OLD, Rename, finish, is_unfinished, rename_all

_SCORING_WAITS_SECONDS = 3
_FLUSHED_AT_ONCE = 16
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini", layout.LOCK, layout.UNDER_WAY}


@dataclass
class Draft:
    """Files written under `folder` take the same places in the run, if all goes well."""

    run: Path
    role: Role
    inputs: Inputs
    outdated: tuple[Role, ...] = ()
    """Our files of these roles go, whether or not there is a new one of the same name."""
    outdated_names: frozenset[str] = frozenset()
    """So do those of these files that are ours."""

    @property
    def folder(self) -> Path:
        return self.run / NEW

    def file(self, name: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def flush(self, inside: str = "") -> None:
        """Force what has been written to disk: many files at once, so that one wait for the disk serves them all."""
        with ThreadPoolExecutor(_FLUSHED_AT_ONCE) as pool:
            list(pool.map(flush, (self.folder / name for name in names_under(self.folder, inside))))

    def read_from(self, files: Iterable[str | Path], unopened: Iterable[str] = ()) -> None:
        """Note a scoring's inputs, and refuse at once any that its results would replace. Of the `unopened`, only the
        catalogue's wording is known."""
        self.inputs |= Inputs.of(self.run, files) | Inputs.named(self.run, unopened)
        for name in (layout.RECORD, layout.SCORES, layout.SKIPPED, layout.TIMELINE, layout.PAGE):
            refuse_input(self.run / name, self.inputs)
        if (self.run / layout.STORE).is_dir():
            for name in names_under(self.run, f"{layout.STORE}/"):
                refuse_input(self.run / name, self.inputs)


@contextmanager
def scoring(output: Path) -> Iterator[Draft]:
    """A draft of a whole run. A second scoring is refused, since it would only undo the first."""
    run = output.resolve()
    _check_replaceable(run, output)
    made = [folder for folder in (run, *run.parents) if not folder.exists()]
    run.mkdir(parents=True, exist_ok=True)
    try:
        with _locked(run, _SCORING_WAITS_SECONDS):
            _check_replaceable(run, output)
            draft = Draft(run, "scoring", Inputs.of(run, []), ("scoring", "analysis"))
            draft.folder.mkdir(parents=True)
            yield draft
            np.save(draft.file(layout.INPUTS), draft.inputs.marks)
            _commit(draft)
            shutil.rmtree(layout.scratch_of(run), ignore_errors=True)
    finally:
        # Only an empty folder can be removed: one that we made, for a scoring that failed.
        with suppress(OSError):
            for folder in made:
                folder.rmdir()


@contextmanager
def adding(output: Path, role: Role, progress: Progress = silent) -> Iterator[Draft]:
    """A draft of further files for a run. It waits for any other writer."""
    run = output.resolve()
    if not (run / layout.RECORD).exists() and not is_unfinished(run):
        raise AvantgardeError(f"{output} has been moved or deleted since it was opened. Open it where it is now.")
    with _locked(run, None, progress):
        draft = Draft(run, role, inputs_of(run))
        draft.folder.mkdir(parents=True)
        yield draft
        _commit(draft)


@contextmanager
def named_output(run: Path, path: Path) -> Iterator[Path]:
    """Where to write a file that the user has named. Outside the run it replaces anything but an input."""
    run, path = run.resolve(), users_path(path)
    refuse_input(path, inputs_of(run))
    if path.is_dir():
        raise AvantgardeError(f"{path} is a folder. Give the name of a file.")
    real = path.resolve() if path.exists() else path.parent.resolve() / path.name
    # Compared as files, since the letter case of a path may differ on macOS.
    top = next((folder for folder in real.parents if folder.is_dir() and run.is_dir() and folder.samefile(run)), None)
    if top is None:
        with replacing(path) as draft:
            yield draft
        return
    name = real.relative_to(top).as_posix()
    if name.casefold().split("/")[0] in (
        layout.STORE,
        layout.PAGE_FILES,
        layout.UNDER_WAY,
        layout.SCORES,
        layout.SKIPPED,
    ):
        raise AvantgardeError(f"{path} belongs to the run itself. Choose another name or folder for the output.")
    with adding(run, "named") as addition:
        yield addition.file(name)


@contextmanager
def side_jobs() -> Iterator[Callable[..., None]]:
    """Starts jobs that need little of Python, as Arrow's, Pillow's and the disk's do. All have ended when this has."""
    jobs: list[Future[object]] = []
    with ThreadPoolExecutor(2) as pool:
        yield lambda job, *arguments: jobs.append(pool.submit(job, *arguments))
        for job in jobs:
            job.result()


def settle(run: Path) -> None:
    """Before reading: wait for a writer that is just putting its files in place, or finish for one that died."""
    while is_unfinished(run):
        with suppress(_Busy), _locked(run.resolve(), 0.1):
            pass


def inputs_of(run: Path) -> Inputs:
    marked = run / layout.INPUTS
    # A list that was cut short, as by a failed copy, leaves the names that the run's tables hold.
    with suppress(FileNotFoundError, EOFError, ValueError):
        return Inputs(run, np.load(marked))
    return unmarked_inputs(run)


def refuse_input(path: Path, inputs: Inputs) -> None:
    if path in inputs:
        raise AvantgardeError(
            f"{path} is one of the files that this run is made from, so it is left as it is. Choose another name or "
            "folder for the output, or move that file."
        )


@contextmanager
def _locked(run: Path, patience: float | None, progress: Progress = silent) -> Iterator[None]:
    """The system frees the lock if its holder is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(run / layout.LOCK)
    try:
        lock.acquire(timeout=patience or 0)
    except Timeout as error:
        if patience:
            raise _Busy(f"Another avantgarde is writing to {run}. Wait for it, or choose another folder.") from error
        progress("Waiting for another avantgarde to finish writing", 0, 1)
        lock.acquire()
    try:
        finish(run)
        yield
    finally:
        try:
            finish(run)
            # A waiting FileLock notices that its file has gone. Windows refuses this, and removes it on release.
            with suppress(OSError):
                (run / layout.LOCK).unlink()
        finally:
            lock.release()


class _Busy(AvantgardeError):
    pass


def _check_replaceable(run: Path, shown: Path) -> None:
    if not run.exists() or is_unfinished(run):
        return
    record = layout.read_record(run)
    if not run.is_dir() or (record is None and {entry.name for entry in run.iterdir()} - _CLUTTER):
        raise AvantgardeError(
            f"{shown} exists and is not a run, so it is left as it is. Give -o a new or empty folder."
        )
    if record and record.get("format_version", 0) > layout.FORMAT_VERSION:
        raise AvantgardeError(f"{shown} was written by a later avantgarde. Upgrade, or give -o another folder.")


def _commit(draft: Draft) -> None:
    run = draft.run
    before = read_ledger(run) or unlisted_files(run)
    arriving = {name: entry_for(draft.folder, name, _role(name, draft)) for name in names_under(draft.folder)}
    replaced = arriving.keys() | draft.outdated_names
    ending = [name for name, entry in before.items() if name in replaced or entry.role in draft.outdated]
    leaving = {name for name in [*ending, layout.LEDGER] if is_ours(run, name, before) and (run / name).exists()}
    # One of our tables or pictures that has become an input, as artists.csv might, is no longer ours to remove.
    leaving -= {
        name for name in leaving & before.keys() if before[name].role != "scoring" and run / name in draft.inputs
    }
    ledger: Ledger = {name: before[name] for name in before.keys() - set(ending)} | arriving
    write_ledger(draft.folder, ledger)
    draft.flush()
    plan, set_aside = _plan(draft, leaving)
    rename_all(run, plan)
    for folder in sorted({(run / name).parent for name in leaving} - {run}, reverse=True):
        with suppress(OSError):
            folder.rmdir()
    for name, new_name in set_aside:
        note = f"{run / name} was yours, or changed by you, so it is kept as {PurePosixPath(new_name).name}."
        warnings.warn(note, AvantgardeWarning, stacklevel=2)


def _role(name: str, draft: Draft) -> Role:
    """The page is one whole, though analyses bring parts of it up to date."""
    return "scoring" if name == layout.PAGE or name.startswith(f"{layout.PAGE_FILES}/") else draft.role


def _plan(draft: Draft, leaving: set[str]) -> tuple[list[Rename], list[Rename]]:
    """The renames, and those among them that set a file of the user's aside. A folder moves whole where it can."""
    run, set_aside, gone = draft.run, [], _whole_folders(draft.run, leaving)

    def arrivals(name: str) -> Iterator[str]:
        held = run / name
        if name not in gone and _is_folder(held) and (draft.folder / name).is_dir():
            for child in sorted((draft.folder / name).iterdir()):
                yield from arrivals(f"{name}/{child.name}")
            return
        if name not in gone and os.path.lexists(held):
            refuse_input(held, draft.inputs)
            set_aside.append((name, _unused_name(run, name)))
        yield name

    # The record goes first and comes last, so that no reader takes a half-changed folder for a run.
    tops = sorted((path.name for path in draft.folder.iterdir()), key=lambda name: name == layout.RECORD)
    coming = [(f"{NEW}/{name}", name) for top in tops for name in arrivals(top)]
    going = [(name, f"{OLD}/{name}") for name in sorted(gone, key=lambda name: name != layout.RECORD)]
    return [*going, *set_aside, *coming], set_aside


def _whole_folders(run: Path, files: set[str]) -> set[str]:
    """The same files, but a folder that holds no others stands for its contents."""
    names = set(files)
    folders = {str(parent) for name in files for parent in PurePosixPath(name).parents[:-1]}
    for folder in sorted(folders, key=len, reverse=True):
        if (contents := {f"{folder}/{path.name}" for path in (run / folder).iterdir()}) <= names:
            names = names - contents | {folder}
    return names


def _unused_name(run: Path, name: str) -> str:
    path = PurePosixPath(name)
    choices = (path.with_stem(f"{path.stem}-yours{f'-{number}' * (number > 1)}") for number in count(1))
    return next(str(choice) for choice in choices if not os.path.lexists(run / choice))


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()
