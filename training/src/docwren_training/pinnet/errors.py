import sys
from collections.abc import Iterator
from contextlib import contextmanager


class TrainingError(Exception):
    """A failure that the user can act on. Its message gives the cause and the remedy."""


@contextmanager
def reported() -> Iterator[None]:
    """Shows such a failure, or the file system's, with no stack trace."""
    try:
        yield
    except (TrainingError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
