class Refused(Exception):
    """A user's mistake. The message is shown as it is, so it names the cause and the fix."""


class NotAllowed(Refused):
    """The actor lacks the right. Pages answer 404, so that the reply does not show what exists."""
