"""The names that a user wants in place of others."""

from collections.abc import Mapping

from ...languages.english.names import TypedName, name_key


class Aliases:
    """Matches a whole name or term, whatever its letter case, full stops and leading "the"."""

    def __init__(self, wanted: Mapping[str, str] | None = None) -> None:
        self._wanted: dict[str, str] = {}
        if wanted is not None and not isinstance(wanted, Mapping):
            raise TypeError('aliases must be a mapping, such as {"Norvik": "Norvik Steel"}')
        for alias, name in (wanted or {}).items():
            if not all(isinstance(text, str) and text.strip() for text in (alias, name)):
                raise ValueError(f"an alias and its name must be text, not {alias!r} and {name!r}")
            if (first := self._wanted.setdefault(_key(alias), name)) != name:
                raise ValueError(f"the alias {alias!r} stands for both {first!r} and {name!r}")
        # A wanted name stays as it is, although the text may have a longer one.
        self._wanted = {_key(name): name for name in self._wanted.values()} | self._wanted

    def get(self, text: str) -> str | None:
        return self._wanted.get(_key(text)) if self._wanted else None

    def applied(self, name: TypedName, written: str) -> TypedName:
        """The alias of the form that was `written` comes before that of its full `name`."""
        wanted = self.get(written) or self.get(name.text)
        return TypedName(wanted, name.type) if wanted else name


def _key(text: str) -> str:
    return " ".join(name_key(text).split()).removeprefix("the ")
