"""Large mappings that never change. A new version shares the old one's entries, so it costs only what differs."""

from collections.abc import ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from math import isqrt
from typing import Any, NamedTuple, TypeVar

K = TypeVar("K")
V = TypeVar("V")

# Up to here a copy is as quick as a patch, and quicker to read.
_MOST_COPIED = 200
# For so many changed keys after a patch is merged, the versions from before are still compared by their patches.
_BRIDGE_LENGTH = 12


class _Bridge(NamedTuple):
    """How a base came from an earlier one."""

    base: Mapping[Any, Any]
    patch: Mapping[Any, Any]


class Patched(Mapping[K, V]):
    """`base` with the values of `patch`, in which None takes a key out. New keys stand last."""

    __slots__ = ("_length", "base", "bridge", "patch")

    def __init__(self, base: Mapping[K, V], patch: Mapping[K, V | None], length: int, bridge: _Bridge | None) -> None:
        self.base, self.patch, self._length, self.bridge = base, patch, length, bridge

    def get(self, key: K, default: Any = None) -> Any:
        value = self.patch[key] if key in self.patch else self.base.get(key)
        return default if value is None else value

    def __getitem__(self, key: K) -> V:
        if (value := self.patch[key] if key in self.patch else self.base[key]) is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: object) -> bool:
        return self.get(key) is not None  # type: ignore[arg-type]

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[K]:
        return iter(self.keys())

    def keys(self) -> KeysView[K]:
        return flattened(self).keys()

    def values(self) -> ValuesView[V]:
        return flattened(self).values()

    def items(self) -> ItemsView[K, V]:
        return flattened(self).items()


def patched(old: Mapping[K, V], changes: Mapping[K, V | None]) -> Mapping[K, V]:
    """With these values put in or (None) taken out. No value of `old` is None."""
    if not changes:
        return old
    base, patch = _layers(old)
    patch = {**patch, **changes}
    # Each version copies the patch, and now and then one copies the base. The square root balances the two.
    if len(base) <= _MOST_COPIED or len(patch) > len(base) // 2:
        return _merged(base, patch)
    if len(patch) > isqrt(len(base)):
        merged = _merged(base, patch)
        return Patched(merged, {}, len(merged), _Bridge(base, patch))
    length = len(old) + sum((new is not None) - (key in old) for key, new in changes.items())
    return Patched(
        base, patch, length, old.bridge if isinstance(old, Patched) and len(patch) < _BRIDGE_LENGTH else None
    )


def changed_keys(old: Mapping[K, V], new: Mapping[K, V]) -> list[K]:
    """Those without the very same value in both: first the keys that are gone, then the others as `new` gained them."""
    if old is new:
        return []
    if (suspects := _patched_keys(old, new)) is not None:
        return sorted((key for key in suspects if old.get(key) is not new.get(key)), key=new.__contains__)
    old, new = flattened(old), flattened(new)
    return [key for key in old if key not in new] + [key for key, value in new.items() if old.get(key) is not value]


def _patched_keys(old: Mapping[K, V], new: Mapping[K, V]) -> Iterable[K] | None:
    """All in which the two can differ, or None if they have no base in common."""
    (old_base, old_patch), (new_base, new_patch) = _layers(old), _layers(new)
    if old_base is new_base:
        differing = [key for key, value in new_patch.items() if old_patch.get(key, ...) is not value]
        return differing + [key for key in old_patch if key not in new_patch]
    for later, earlier_base in ((new, old_base), (old, new_base)):
        if isinstance(later, Patched) and later.bridge and later.bridge.base is earlier_base:
            return {**later.bridge.patch, **new_patch, **old_patch}
    return None


def same_entries(old: Mapping[K, V], new: Mapping[K, V]) -> bool:
    return len(old) == len(new) and all(old.get(key) == new.get(key) for key in changed_keys(old, new))


def flattened(mapping: Mapping[K, V]) -> Mapping[K, V]:
    """For reading all of it, or most."""
    base, patch = _layers(mapping)
    return _merged(base, patch) if patch else base


def _layers(mapping: Mapping[K, V]) -> tuple[Mapping[K, V], Mapping[K, V | None]]:
    return (mapping.base, mapping.patch) if isinstance(mapping, Patched) else (mapping, {})


def _merged(base: Mapping[K, V], patch: Mapping[K, V | None]) -> dict[K, V]:
    merged: dict[K, Any] = {**base, **patch}
    for key in [key for key, value in patch.items() if value is None]:
        del merged[key]
    return merged
