"""The rules editor's form, made from the declaration of each option."""

from dataclasses import replace
from typing import Any, NamedTuple

from flask import request
from wtforms import Field, SelectField

from spades_score.scoring import unplayable
from spades_score.scoring.rules import OPTIONS, Option, Rules, RulesError, without_effect
from spades_score.scoring.text import MAX_NAME, MAX_NOTE
from spades_score.web.support.fields import EditForm, Name, Note, Number, refuse
from spades_score.words import rulebook

NO_BIG_BIDS = "No bonus for ten or a Boston."  # The one group that can amount to nothing.


class Group(NamedTuple):
    title: str
    sentence: str
    options: list[tuple[Field, Option]]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field, _ in self.options)


class RulesForm(EditForm):
    """It reads an address as it reads a post, and an option that was not sent stays as it was."""

    name = Name("Name", render_kw={"maxlength": MAX_NAME, "required": True})
    notes = Note(
        "Table notes",
        description="What changes no score: jokers, who leads, and so on.",
        render_kw={"maxlength": MAX_NOTE},
    )

    def __init__(self, **defaults: Any) -> None:
        super().__init__(**defaults)
        self.sent = request.form if self.is_posted else request.args
        self.is_sent = self.is_posted or any(field.name in self.sent for field in self)
        self.so_far = Rules()  # What the form amounts to, faults left out.
        for field in self:
            if field.name in self.sent and not self.is_posted:
                field.process(self.sent, field.data)

    def faults(self, rules: Rules) -> dict[str, str]:
        return unplayable.at_any_table(rules)

    def sentences(self, rules: Rules) -> dict[str, list[str]]:
        return rulebook.sentences(rules)

    def spoken(self, text: str) -> str:
        return rulebook.spoken(self.so_far, text)

    @property
    def groups(self) -> list[Group]:
        said, groups = self.sentences(self.so_far), dict[str, Group]()
        for name, option in OPTIONS.items():
            title = self.spoken(option.group)
            sentence = " ".join(said.get(title, [NO_BIG_BIDS]))
            groups.setdefault(title, Group(title, sentence, [])).options.append(
                (self[name], option)
            )
        return [*groups.values()]

    @property
    def typed(self) -> dict[str, Any]:
        """What was sent that differs from the rules that the form began with, for an address."""
        names = [each.name for each in (self.name, self.notes) if each.text != each.object_data]
        for name in OPTIONS:
            if self[name].process_errors or self[name].data != self[name].object_data:
                names += [name, f"{name}-sign"]
        return {name: self.sent[name] for name in names if name in self.sent}

    def read(self, base: Rules) -> Rules | None:
        """The rules that were sent, or None, with each fault beside its field."""
        self.so_far = self._check(base) if self.is_sent else base
        self._use_the_tables_words()
        return self.so_far if self.is_sent and not self.errors else None

    def _check(self, base: Rules) -> Rules:
        self.validate()
        if (self.is_posted or "name" in self.sent) and not self.name.text:
            refuse(self.name, "give these rules a name")
        values = {name: self[name].data for name in OPTIONS}
        hidden = without_effect(values)
        values |= {"name": self.name.text, "notes": self.notes.text}
        rules = self._build(base, {k: v for k, v in values.items() if not self[k].errors})
        for name in hidden:
            self[name].errors = []  # Nobody can mend a field that they cannot see.
        for name, cause in self.faults(rules).items():
            refuse(self[name], rulebook.spoken(rules, cause))
        return rules

    def _build(self, base: Rules, values: dict[str, Any]) -> Rules:
        try:
            return replace(base, **values)
        except RulesError as error:
            refuse(self[error.option], rulebook.spoken(base, error.cause))
            rest = {name: value for name, value in values.items() if name != error.option}
            return self._build(base, rest) if rest != values else base

    def _use_the_tables_words(self) -> None:
        for name, option in OPTIONS.items():
            field = self[name]
            field.label.text, field.description = (
                self.spoken(option.label),
                self.spoken(option.help),
            )
            if option.off:
                field.render_kw = {"placeholder": self.spoken(option.off)}
            if isinstance(field, SelectField) and name != "trick_word":
                field.choices = {
                    value: self.spoken(text) for value, text in _choices(option).items()
                }


def _choices(option: Option) -> dict[str, str]:
    return {str(value): option.show(value) for value in option.allows}


def _field_for(option: Option, default: Any) -> Field:
    if isinstance(option.allows, tuple):
        return Number(option.label, option.allows, required=not option.off, default=default)
    by_text = {str(value): value for value in option.allows}
    return SelectField(
        option.label, choices=_choices(option), coerce=lambda value: by_text.get(str(value))
    )


for _name, _option in OPTIONS.items():
    setattr(RulesForm, _name, _field_for(_option, getattr(Rules, _name)))
