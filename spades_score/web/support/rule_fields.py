"""The editor's field for each option, made from the option's declaration."""

from typing import Any

from flask import request
from wtforms import Field, RadioField, SelectField

from spades_score.scoring.rules import OPTIONS, Rules, off_value
from spades_score.web.support.fields import Number

# Under any other Yes, someone who types 0 means No.
_ZERO_IS_A_FIGURE = ("lose_score", "ten_bid_loss")


class UnderYes(Field):
    """A value that counts only under Yes. The Yes or No is sent as the field's name plus "-on"."""

    @property
    def is_on(self) -> bool:
        answer = request.values.get(f"{self.name}-on") if self.raw_data else None
        return answer == "yes" if answer else self.data != off_value(self.name)

    def process_formdata(self, valuelist: list[str]) -> None:
        if request.values.get(f"{self.name}-on") == "no":
            self.data = off_value(self.name)
        else:
            super().process_formdata(valuelist)


class FigureUnderYes(UnderYes, Number):
    def _value(self) -> str:
        return super()._value() if self.is_on else str(abs(OPTIONS[self.name].usual))

    def process_formdata(self, valuelist: list[str]) -> None:
        super().process_formdata(valuelist)
        is_new_zero = self.data == 0 != self.object_data and self.name not in _ZERO_IS_A_FIGURE
        if self.is_on and (self.data is None or is_new_zero):
            raise ValueError("Give a number other than 0, or choose No for this rule.")


class ChoiceUnderYes(UnderYes, SelectField):
    def pre_validate(self, form: Any) -> None:
        if self.is_on:
            super().pre_validate(form)


def choices(name: str) -> dict[str, str]:
    """Where No turns an option off, "off" is not among the choices under Yes."""
    option = OPTIONS[name]
    values = [value for value in option.allows if not (option.usual and value == off_value(name))]
    return {str(value): option.show(value) for value in values}


def field_for(name: str) -> Field:
    option, default = OPTIONS[name], getattr(Rules, name)
    if isinstance(option.allows, tuple):
        figure = FigureUnderYes if option.usual else Number
        return figure(option.label, option.allows, required=not option.off, default=default)
    by_text = {str(value): value for value in option.allows}
    kind: type[SelectField] = SelectField
    if option.question:
        kind = ChoiceUnderYes if option.usual else RadioField
    return kind(option.label, choices=choices(name), coerce=lambda value: by_text.get(str(value)))
