"""The fields and base forms that the screens share."""

import hashlib
from collections.abc import Callable
from typing import Any

from flask import request
from wtforms import Field, Form, HiddenField, IntegerField, StringField, ValidationError
from wtforms.widgets import HiddenInput, TextArea, TextInput

from spades_score.scoring.text import figure, name_fault, note_fault, sentence
from spades_score.storage.models import new_key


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


class HiddenNumber(Number):
    widget = HiddenInput()  # type: ignore[assignment]


class PageForm(Form):
    """A form that reads the request when it was posted, and its defaults otherwise."""

    nonce = HiddenField(default=new_key)

    def __init__(self, *, fresh: bool = False, **defaults: Any) -> None:
        self.is_posted = request.method == "POST" and not fresh
        super().__init__(request.form if self.is_posted else None, data=defaults)

    def accepted(self) -> bool:
        return self.is_posted and self.validate()

    @property
    def client_id(self) -> str:
        """The same for a repeat of a post, and different once anything in it is changed."""
        posted = sorted(item for item in request.form.items() if item[0] != "csrf_token")
        return hashlib.sha256(ascii(posted).encode()).hexdigest()[:22]


def refuse(field: Field, cause: str) -> None:
    field.errors = [*field.errors, sentence(cause)]
