from .errors import AserError as AserError
