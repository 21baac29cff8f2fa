"""The rules editor's form, made from the declaration of each option."""

from dataclasses import replace
from typing import Any

from wtforms import Field, SelectField

from spades_score.scoring.rules import OPTIONS, Option, Rules, RulesError
from spades_score.web.support.fields import Name, Note, Number, PageForm, refuse


class RulesForm(PageForm):
    name = Name("Name")
    notes = Note("Table notes", description="What changes no score: jokers, who leads, and so on.")

    @property
    def groups(self) -> dict[str, list[tuple[Field, Option]]]:
        groups: dict[str, list[tuple[Field, Option]]] = {}
        for name, option in OPTIONS.items():
            groups.setdefault(option.group, []).append((self[name], option))
        return groups

    def read(self, base: Rules) -> Rules | None:
        """The posted rules, or None with each fault beside its field."""
        if not self.is_posted:
            return None
        self.validate()
        values = {}
        for name, option in OPTIONS.items():
            is_hidden = option.needs and all(self[other].data is None for other in option.needs)
            if is_hidden and self[name].errors:
                self[name].errors = []  # Nobody can mend a field that they cannot see.
            else:
                values[name] = self[name].data
        if not self.name.text:
            refuse(self.name, "give these rules a name")
        if self.errors:
            return None
        try:
            return replace(base, name=self.name.text, notes=self.notes.text, **values)
        except RulesError as error:
            refuse(self[error.option], error.cause)
            return None


def _field_for(option: Option, default: Any) -> Field:
    if isinstance(option.allows, tuple):
        return Number(
            option.label,
            option.allows,
            required=not option.off,
            default=default,
            description=option.help,
            render_kw={"placeholder": option.off} if option.off else None,
        )
    by_text = {str(value): value for value in option.allows}
    return SelectField(
        option.label,
        choices={str(value): label for value, label in option.allows.items()},
        coerce=lambda value: by_text.get(str(value)),
        description=option.help,
    )


for _name, _option in OPTIONS.items():
    setattr(RulesForm, _name, _field_for(_option, getattr(Rules, _name)))
