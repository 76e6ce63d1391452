"""A frozen dataclass without the import: dataclasses alone would double the time of a hook."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self, dataclass_transform
else:

    def dataclass_transform(**_):
        return lambda cls: cls


@dataclass_transform(frozen_default=True)
class Record:
    """Annotate fields in a subclass. Defaults are shared, so never change a field in place."""

    fields: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        cls.fields = tuple(cls.__annotations__)

    def __init__(self, *args: Any, **named: Any) -> None:
        values = vars(self)
        values.update(zip(self.fields[: len(args)], args, strict=True), **named)
        for field in self.fields:
            values[field] = getattr(self, field)
        if len(values) > len(self.fields):
            raise TypeError(f"{type(self).__name__} has no {set(values) - set(self.fields)}")

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen; use replace()")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        values = ", ".join(f"{field}={getattr(self, field)!r}" for field in self.fields)
        return f"{type(self).__name__}({values})"

    def replace(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)
