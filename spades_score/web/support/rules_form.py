"""The rules editor's form. It serves for a saved rule set, and for a game's own rules."""

from dataclasses import replace
from typing import Any

from flask import request
from wtforms import HiddenField, SelectField

from spades_score.scoring import unplayable
from spades_score.scoring.game import TABLES
from spades_score.scoring.rules import OPTIONS, Rules, RulesError, off_value, without_effect
from spades_score.scoring.text import MAX_NAME, MAX_NOTE
from spades_score.web.support.fields import EditForm, Name, Note, refuse
from spades_score.web.support.rule_fields import choices, field_for
from spades_score.words import rulebook

# The questions that tables ask each other. Every other option is under "More rules".
FIRST_QUESTIONS = (
    "win_score",
    "lose_score",
    "bidding",
    "min_team_bid",
    "first_hand_unbid",
    "bag_limit",
    "nil_win",
    "blind_nil_win",
    "ten_bid_win",
)
GO_WITH_NIL = ("blind_nil_win", "nil_required", "double_nil_win")


class RulesForm(EditForm):
    """It reads an address as it reads a post, and an option that was not sent stays as it was."""

    name = Name("A name for these rules (optional)", render_kw={"maxlength": MAX_NAME})
    notes = Note(
        "Table notes",
        description="Rules that change no score, such as who leads.",
        render_kw={"maxlength": MAX_NOTE},
    )
    # Rules may arrive with blind nil as their only nil. Then No to Nil must leave it alone.
    blind_nil_alone = HiddenField()

    options, first_questions = OPTIONS, FIRST_QUESTIONS

    def __init__(self, base: Rules, table: tuple[int, ...] = TABLES["teams"]) -> None:
        super().__init__(**vars(base))
        self.base, self.table = base, table
        self.so_far = base  # What the form amounts to, with its faults left out.
        self.sent = request.form if self.is_posted else request.args
        self.is_sent = self.is_posted or any(field.name in self.sent for field in self)
        for field in self:
            if field.name in self.sent and not self.is_posted:
                field.process(self.sent, field.data)
        if self.sent.get("nil_win-on") == "no":
            for name in self.going_with_nil:
                self[name].data, self[name].raw_data = off_value(name), None

    @property
    def going_with_nil(self) -> tuple[str, ...]:
        """The options that No to Nil turns off."""
        return () if self.blind_nil_alone.data else GO_WITH_NIL

    @property
    def idle(self) -> set[str]:
        return without_effect(self.so_far, self.table)

    @property
    def more_rules(self) -> list[str]:
        """The options that are neither a first question nor a figure under one."""
        names = [name for name in OPTIONS if name not in FIRST_QUESTIONS]
        return [name for name in names if not OPTIONS[name].under]

    @property
    def more_in_use(self) -> list[str]:
        """Those of them that differ from Classic, each with its value."""
        values, idle = vars(self.so_far), self.idle
        names = [name for name in self.more_rules if values[name] != getattr(Rules, name)]
        return [rulebook.setting(self.so_far, name) for name in names if name not in idle]

    @property
    def has_fault_in_more_rules(self) -> bool:
        faulty = [OPTIONS[name].under or name for name in OPTIONS if self[name].errors]
        return any(name not in FIRST_QUESTIONS for name in faulty)

    @property
    def typed(self) -> dict[str, Any]:
        """What was sent that differs from the rules that the form began with, for an address."""
        names = [each.name for each in (self.name, self.notes) if each.text != each.object_data]
        for name in OPTIONS:
            if self[name].errors or self[name].data != self[name].object_data:
                names += [name, f"{name}-sign", f"{name}-on"]
        names.append("blind_nil_alone")
        return {name: self.sent[name] for name in names if name in self.sent}

    def faults(self, rules: Rules) -> dict[str, str]:
        return unplayable.at_any_table(rules)

    def spoken(self, text: str) -> str:
        return rulebook.spoken(self.so_far, text)

    def read(self) -> Rules | None:
        """The rules that were sent, or None, with each fault beside its field."""
        if self.is_sent:
            self._check()
        if self.so_far.nil_win is None and self.so_far.blind_nil_win is not None:
            self.blind_nil_alone.data = "yes"
        self._use_the_tables_words()
        return self.so_far if self.is_sent and not self.errors else None

    def _check(self) -> None:
        self.validate()
        values = {name: self[name].data for name in OPTIONS}
        values |= {"name": self.name.text or self.base.name, "notes": self.notes.text}
        invalid = {name for name in values if self[name].errors}
        self.so_far = self._build({name: values[name] for name in values.keys() - invalid})
        for name in invalid & self.idle:
            self[name].errors = []  # Nobody can mend a field that they cannot see.
        for name, cause in self.faults(self.so_far).items():
            refuse(self[name], self.spoken(cause))

    def _build(self, values: dict[str, Any]) -> Rules:
        try:
            return replace(self.base, **values)
        except RulesError as error:
            refuse(self[error.option], self.spoken(error.cause))
            rest = {name: value for name, value in values.items() if name != error.option}
            return self._build(rest) if rest != values else self.base

    def _use_the_tables_words(self) -> None:
        for name, option in OPTIONS.items():
            field = self[name]
            field.label.text = self.spoken(option.label)
            field.description = "" if option.question else self.spoken(option.help)
            if isinstance(field, SelectField) and name != "trick_word":
                field.choices = {value: self.spoken(text) for value, text in choices(name).items()}


for _name in OPTIONS:
    setattr(RulesForm, _name, field_for(_name))
