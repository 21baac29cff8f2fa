"""The fields and base forms that the screens share."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

import msgspec
from flask import abort, request
from wtforms import (
    DateField,
    Field,
    Form,
    HiddenField,
    IntegerField,
    SelectField,
    StringField,
    ValidationError,
)
from wtforms.widgets import TextArea, TextInput

from spades_score.gamefile import YEARS
from spades_score.scoring.text import figure, name_fault, note_fault, sentence
from spades_score.storage.models import new_key, now


class Name(StringField):
    fault: Callable[[str], str | None] = staticmethod(name_fault)

    @property
    def text(self) -> str:
        return " ".join((self.data or "").split())

    def pre_validate(self, form: Any) -> None:
        if fault := self.fault(self.text):
            raise ValidationError(sentence(fault))


class Note(Name):
    widget = TextArea()
    fault = staticmethod(note_fault)

    @property
    def text(self) -> str:
        return "\n".join((self.data or "").strip().splitlines())


class Number(IntegerField):
    """A whole number in a range. Empty or missing, it is None, never its default.

    Phones' number keys have no minus, so a range below 0 comes with a choice of sign.
    """

    widget = TextInput()

    def __init__(
        self, label: str, bounds: tuple[int, int], *, required: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(label, **kwargs)
        self.bounds, self.required = bounds, required

    @property
    def is_signed(self) -> bool:
        return self.bounds[0] < 0

    @property
    def is_negative(self) -> bool:
        if self.raw_data is not None:
            return request.values.get(f"{self.name}-sign") == "-"
        return (self.data if self.data is not None else self.default or 0) < 0  # type: ignore[operator]

    def _value(self) -> str:
        if self.raw_data is not None:
            return "".join(self.raw_data[:1])
        return "" if self.data is None else str(abs(self.data))

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = None
        typed = "".join(valuelist[:1]).strip().replace("−", "-")
        if typed:
            try:
                self.data = -abs(int(typed)) if self.is_negative else int(typed)
            except ValueError:
                raise ValueError("Use a whole number.") from None

    def pre_validate(self, form: Any) -> None:
        low, high = self.bounds
        is_missing = self.data is None and self.required and not self.process_errors
        if is_missing or (self.data is not None and not low <= self.data <= high):
            raise ValidationError(f"Use a number from {figure(low)} to {high:,}.")


class Day(DateField):
    """A date that has begun somewhere in the world, or None."""

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = None
        if typed := "".join(valuelist[:1]).strip():
            with suppress(ValueError):
                self.data = date.fromisoformat(typed)
            if not self.data or self.data.year < YEARS.start:  # "26" arrives as 0026.
                raise ValueError("Use a date such as 2026-11-20, with the year in full.")
            if self.data > (now() + timedelta(hours=14)).date():
                raise ValueError("That date is in the future.")


class PageForm(Form):
    """A form that reads the request when it was posted, and its defaults otherwise."""

    nonce = HiddenField(default=new_key)

    def __init__(self, **defaults: Any) -> None:
        self.is_posted = request.method == "POST"
        super().__init__(request.form if self.is_posted else None, data=defaults)

    def accepted(self) -> bool:
        return self.is_posted and self.validate()

    @property
    def client_id(self) -> str:
        """The same for a repeat of a post, and different once anything in it is changed."""
        posted = sorted(item for item in request.form.items() if item[0] != "csrf_token")
        return hashlib.sha256(ascii(posted).encode()).hexdigest()[:22]


class EditForm(PageForm):
    """It sets only the fields that its user changed. Give it the values as they now are."""

    shown = HiddenField()  # The values that the page opened with.
    together: tuple[str, ...] = ()  # Fields whose names start so are one value.

    def __init__(self, *, keeps_typed: bool = False, **current: Any) -> None:
        super().__init__(**current)
        fields = [field for field in self if not isinstance(field, HiddenField)]
        current_text = {field.name: _as_text(field.object_data) for field in fields}
        try:
            shown = current_text | msgspec.json.decode(self.shown.data or "{}", type=dict[str, str])
        except msgspec.DecodeError:
            abort(400, "This form is incomplete. Reload the page.")
        self.has_moved_on = shown != current_text
        self.shown.data = msgspec.json.encode(current_text).decode()
        self.clashes: list[Field] = []
        if not self.is_posted or keeps_typed:
            return
        sent = [field for field in fields if field.name in request.form]
        changed = [f for f in sent if f.process_errors or _as_text(f.data) != shown[f.name]]
        if any(field.name.startswith(self.together) for field in changed):
            changed += [field for field in sent if field.name.startswith(self.together)]
        for field in fields:
            if field not in changed:
                field.process(None, field.object_data)
                field.raw_data = None
            elif current_text[field.name] not in (shown[field.name], _as_text(field.data)):
                self.clashes.append(field)

    def validate(self, extra_validators: Any = None) -> bool:
        super().validate(extra_validators)
        for field in self.clashes:
            value = _as_text(field.object_data)
            theirs = f" to “{value}”" if value and not isinstance(field, SelectField) else ""
            refuse(field, f"another phone has just changed this{theirs}. Save again to use yours")
        return not self.errors


def _as_text(value: object) -> str:
    return "" if value is None else " ".join(str(value).split())


def refuse(field: Field, cause: str) -> None:
    field.errors = [*field.errors, sentence(cause)]
