"""What a run has done so far, and showing it on standard error."""

from __future__ import annotations

import sys
import time
import warnings
from collections import Counter
from dataclasses import dataclass, field

from tqdm import tqdm

from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.writers.base import warn_of_losses
from nearner.formats.writers.safe import one_line

#: Seconds between lines of progress where standard error is a log rather than a terminal.
LOG_INTERVAL = 20
#: How many messages are kept for one input file. All its bad records are counted.
MOST_MESSAGES = 1000

FAILED, SKIPPED = 1, 3


@dataclass
class Tally:
    """Counts of documents "tagged" and "skipped", "deletions", "mentions", and files."""

    counts: Counter[str] = field(default_factory=Counter)
    #: What the output format could not hold.
    losses: Counter[str] = field(default_factory=Counter)
    messages: list[str] = field(default_factory=list)

    def add(self, other: Tally) -> None:
        self.counts.update(other.counts)
        self.losses.update(other.losses)
        self.messages += other.messages[: MOST_MESSAGES - len(self.messages)]


def skipped_record(error: InputError) -> Tally:
    return Tally(Counter(skipped=1), messages=[f"skipped: {error}"])


def failed_file(error: InputError) -> Tally:
    return Tally(Counter(failed_files=1), messages=[f"error: {error}"])


class Progress:
    """The tally of a whole run. Messages are printed as they come."""

    def __init__(self, files: int, with_bar: bool) -> None:
        self._files, self._total = files, Tally()
        self._started = self._logged = time.monotonic()
        self._logs = not sys.stderr.isatty()
        self._bar = tqdm(unit=" documents", leave=False, disable=self._logs or not with_bar)

    def add(self, tally: Tally) -> None:
        self._total.add(Tally(tally.counts, tally.losses))
        for message in tally.messages:
            tqdm.write(one_line(message), sys.stderr)
        self._bar.set_postfix_str(self._files_done(), refresh=False)
        self._bar.update(tally.counts["tagged"])
        if self._logs and time.monotonic() - self._logged > LOG_INTERVAL:
            self._logged = time.monotonic()
            line = (
                f"{self._total.counts['tagged']:,} tagged in {self._logged - self._started:.0f} s"
            )
            print(", ".join(filter(None, [line, self._files_done()])), file=sys.stderr)

    def _files_done(self) -> str:
        counts = self._total.counts
        done = counts["files"] + counts["failed_files"] + counts["kept_files"]
        return f"{done:,} of {self._files:,} files" if self._files > 1 else ""

    def close(self) -> None:
        self._bar.close()

    def finish(self) -> int:
        """Print the final counts, and give the exit status."""
        counts = self._total.counts
        warn_of_losses(self._total.losses)
        if counts["unscored"]:
            note = f"mentions that have no confidence, and were kept: {counts['unscored']:,}"
            warnings.warn(note, NearnerWarning, stacklevel=2)
        read = counts["tagged"] + counts["skipped"] + counts["deletions"]
        parts = [f"Documents: {read:,} read, {counts['tagged']:,} tagged, "]
        parts[0] += f"{counts['skipped']:,} skipped"
        if counts["deletions"]:
            parts[0] += f", {counts['deletions']:,} deleted"
        parts.append(f"Mentions: {counts['mentions']:,}")
        if counts["phenotypes"]:
            parts.append(f"Phenotypes: {counts['phenotypes']:,}")
        if self._files > 1 or counts["kept_files"] or counts["failed_files"]:
            parts.append(
                f"Files: {counts['files']:,} done, {counts['kept_files']:,} done before, "
                f"{counts['failed_files']:,} failed"
            )
        if counts["skipped_before"]:
            parts.append(f"Skipped before: {counts['skipped_before']:,}")
        print(". ".join([*parts, f"{time.monotonic() - self._started:.1f} s."]), file=sys.stderr)
        if counts["failed_files"]:
            return FAILED
        return SKIPPED if counts["skipped"] or counts["skipped_before"] else 0
