"""Build steps. They are not part of the installed program."""
