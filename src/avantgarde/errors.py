"""The one exception that users are meant to see."""


class AvantgardeError(ValueError):
    """A fault that the user can cure. The message names the place, the cause and the cure."""
