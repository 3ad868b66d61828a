"""Events, actions, options and views as plain data, and back, all worked out from their classes.

Data names its fields, for the wire:   {"type": "call", "seat": 1, "round": 1, "chips": 2, ...}
A row lists them in order, for storage: ["call", 1, 1, 2, false]
"""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, lru_cache
from operator import attrgetter, call
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from badugi.cards import DECK, RANKS, SUITS, Card, Cards
from badugi.errors import BadugiError
from badugi.game.actions import Action, Options
from badugi.game.events import Dealt, Event
from badugi.game.view import View

_CARD_TEXTS = [str(card) for card in DECK]
_CARDS_BY_TEXT = dict(zip(_CARD_TEXTS, DECK, strict=True))
_JSON_TYPES = {int: "integer", bool: "boolean", str: "string"}


def to_data(value: Event | Action | Options | View) -> dict[str, Any]:
    kind: Any = type(value)
    data: dict[str, Any] = _form(kind).to_data(value)
    return data


def from_data(kind: Any, data: Any) -> Any:
    """Read what `to_data` gave, as an `Event`, `Action`, `Options` or `View`, past unknown keys.

    Raises `BadugiError` if it has another shape. Whether it is legal is for the referee to say.
    """
    try:
        return _form(kind).from_data(data)
    except (KeyError, TypeError, ValueError) as error:
        raise BadugiError(f"that is not the data of an event, action or options: {error}") from None


def schema_of(kind: Any) -> dict[str, Any]:
    """The JSON Schema of what `to_data` gives for this kind."""
    return dict(_form(kind).schema)


def to_rows(events: Iterable[Event]) -> list[list[Any]]:
    forms = _forms_by_tag(Event)
    return [
        [event.tag, *map(_text_of, event.hands)]
        if type(event) is Dealt
        else [event.tag, *forms[event.tag].to_row(event)]
        for event in events
    ]


def from_rows(rows: Iterable[Sequence[Any]]) -> list[Event]:
    forms = _forms_by_tag(Event)
    return [forms[tag].from_row([rest] if tag == Dealt.tag else rest) for tag, *rest in rows]


@dataclass(frozen=True)
class _DataOf:
    """Gives pydantic the JSON Schema of a kind's data, without this package importing it."""

    kind: Any

    def __get_pydantic_json_schema__(self, *_: object) -> dict[str, Any]:
        return schema_of(self.kind)


EventData = Annotated[dict[str, Any], _DataOf(Event)]
OptionsData = Annotated[dict[str, Any], _DataOf(Options)]


def _same(value: Any) -> Any:
    return value


class _Form(NamedTuple):
    """How the values of one type are written and read."""

    schema: dict[str, Any]
    to_data: Callable[[Any], Any] = _same
    from_data: Callable[[Any], Any] = _same
    to_row: Callable[[Any], Any] = _same
    from_row: Callable[[Any], Any] = _same


@lru_cache(4096)  # most are of no card, or of one or two
def _text_of(cards: Cards) -> str:
    return "".join([_CARD_TEXTS[card] for card in cards])


@lru_cache(4096)
def _cards_in(text: str) -> Cards:
    return tuple([_CARDS_BY_TEXT[text[at : at + 2]] for at in range(0, len(text), 2)])


_CARDS = _Form(
    {"type": "array", "items": {"type": "string", "pattern": f"^[{RANKS}][{SUITS}]$"}},
    to_data=lambda cards: [_CARD_TEXTS[card] for card in cards],
    from_data=lambda texts: tuple([Card(text) for text in texts]),
    to_row=_text_of,
    from_row=_cards_in,
)


def _object_schema(properties: dict[str, Any], optional: Container[str] = ()) -> dict[str, Any]:
    required = [name for name in properties if name not in optional]
    return {"type": "object", "properties": properties, "required": required}


_AMOUNTS = _Form(
    {
        "anyOf": [
            _object_schema({"least": {"type": "integer"}, "most": {"type": "integer"}}),
            {"type": "null"},
        ]
    },
    to_data=lambda amounts: {"least": amounts[0], "most": amounts[-1]} if amounts else None,
    from_data=lambda data: range(data["least"], data["most"] + 1) if data else range(0),
)


@cache
def _form(kind: Any) -> _Form:
    if kind == Cards:
        return _CARDS
    if kind is range:
        return _AMOUNTS
    if is_dataclass(kind):
        return _class_form(kind)
    if NoneType in get_args(kind):
        return _optional_form(_form(get_args(kind)[0]))
    if isinstance(kind, UnionType):
        forms = _forms_by_tag(kind)
        return _Form(
            {"anyOf": [form.schema for form in forms.values()]},
            to_data=lambda value: forms[value.tag].to_data(value),
            from_data=lambda data: forms[data["type"]].from_data(data),
        )
    if get_origin(kind) is tuple:
        return _tuple_form(_form(get_args(kind)[0]))
    if get_origin(kind) is Literal:
        return _Form({"enum": list(get_args(kind))})
    return _Form({"type": _JSON_TYPES[kind]})


@cache
def _forms_by_tag(union: Any) -> dict[str, _Form]:
    return {kind.tag: _form(kind) for kind in get_args(union)}


def _optional_form(form: _Form) -> _Form:
    return _Form(
        {"anyOf": [form.schema, {"type": "null"}]},
        to_data=lambda value: None if value is None else form.to_data(value),
        from_data=lambda data: None if data is None else form.from_data(data),
    )


def _tuple_form(item: _Form) -> _Form:
    return _Form(
        {"type": "array", "items": item.schema},
        to_data=lambda values: list(map(item.to_data, values)),
        from_data=lambda data: tuple(map(item.from_data, data)),
        to_row=lambda values: list(map(item.to_row, values)),
        from_row=lambda row: tuple(map(item.from_row, row)),
    )


def _class_form(kind: Any) -> _Form:
    """A field that is missing from the data, or from the end of a row, takes its default.

    A last field that is marked "rare" is written only where it has another value.
    """
    hints = get_type_hints(kind)
    forms = {field.name: _form(hints[field.name]) for field in fields(kind)}
    rare = {field.name: field.default for field in fields(kind) if field.metadata.get("rare")}
    tag = {"type": kind.tag} if hasattr(kind, "tag") else {}
    schemas = {key: {"const": value} for key, value in tag.items()}
    schemas |= {name: form.schema for name, form in forms.items()}
    usual_names = [name for name in forms if name not in rare]

    def names_in(value: Any) -> Iterable[str]:
        is_rare = rare and any(getattr(value, name) != rare[name] for name in rare)
        return forms if is_rare else usual_names

    def write_data(value: Any) -> dict[str, Any]:
        return tag | {name: forms[name].to_data(getattr(value, name)) for name in names_in(value)}

    def read_data(data: dict[str, Any]) -> Any:
        return kind(**{name: forms[name].from_data(data[name]) for name in forms if name in data})

    def write_row(value: Any) -> list[Any]:
        return [forms[name].to_row(getattr(value, name)) for name in names_in(value)]

    def read_row(row: Sequence[Any]) -> Any:
        pairs = zip(forms.items(), row, strict=False)
        return kind(**{name: form.from_row(value) for (name, form), value in pairs})

    form = _Form(_object_schema(schemas, rare), write_data, read_data, write_row, read_row)
    if rare or len(forms) < 2 or any(field.kw_only for field in fields(kind)):
        return form
    return _by_position(form, kind, forms)


def _by_position(form: _Form, kind: Any, forms: dict[str, _Form]) -> _Form:
    """The same form, with rows that are made several times as fast. Most events can have it."""
    values_of = attrgetter(*forms)
    writers = [each.to_row for each in forms.values()]
    readers = [each.from_row for each in forms.values()]
    if set(readers) == {_same}:
        return form._replace(to_row=values_of, from_row=lambda row: kind(*row))
    return form._replace(
        to_row=lambda value: list(map(call, writers, values_of(value))),
        from_row=lambda row: kind(*map(call, readers, row)),
    )
