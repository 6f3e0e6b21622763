"""The errors that a user can cause. Each message is one line that names the cause."""


class PhotogroveError(Exception):
    """The work cannot be done. The command exits with status 1."""


class UsageError(PhotogroveError, ValueError):
    """An option, setting or argument is wrong. The command exits with status 2."""


class BadFileError(PhotogroveError):
    """One photo or sidecar cannot be used, and the build goes on. The message omits its name."""
