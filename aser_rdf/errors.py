"""The failures that a caller can act on. Each message names the input and the remedy."""


class AserError(Exception):
    """The base of every error that aser-rdf raises on purpose."""


class UsageError(AserError, ValueError):
    """An argument has a value that makes no sense, such as an unknown relation type."""


class InputError(AserError):
    """A file is missing, unreadable or malformed."""


class ModelError(AserError):
    """A parser or scoring model cannot be found, fetched or run."""


class StoreError(AserError):
    """A store is missing, locked, damaged, of a newer format, or lacks what was asked of it."""


class QueryError(AserError):
    """A SPARQL query is malformed or could not be answered."""


class NotFoundError(AserError):
    """The graph holds no such node, source or layer."""
