"""How a command fails."""


class CommandError(Exception):
    """A bad file, or a machine that can't do what was asked."""

    status = 1


class UsageError(CommandError):
    """The command line is wrong."""

    status = 2
