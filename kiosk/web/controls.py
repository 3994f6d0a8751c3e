"""What can be tapped on a view, by the name that a page gives each thing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from kiosk.signals import Button
from kiosk.ui.forms import Form, FormAct
from kiosk.ui.view import Act, Key, Stepper, TextBox, View

Target = int | str


def forms_in(view: View) -> dict[Target, Form]:
    forms: dict[Target, Form] = {
        index: choice.act.form
        for index, choice in enumerate(view.choices)
        if isinstance(choice.act, FormAct)
    }
    if isinstance(view.widget, Stepper) and view.widget.form:
        forms["numbers"] = view.widget.form()
    return forms


@dataclass(frozen=True)
class Controls:
    """A view as a phone shows it. Two that are equal look the same, and take the same taps."""

    view: View
    keys: Mapping[Button, Key]
    forms: Mapping[Target, Form]

    def act_of(self, target: Target, text: str) -> Act | None:
        view = self.view
        acts: dict[Target, Act | None] = {
            **{index: choice.act for index, choice in enumerate(view.choices)},
            **{f"pick{index}": pick.choice.act for index, pick in enumerate(view.picks)},
            **{button.value: key.act for button, key in self.keys.items()},
        }
        if isinstance(view.widget, TextBox):
            acts["entry"] = partial(view.widget.on_entered, text)
        return acts.get(target)

    def sending(self, target: Target, typed: Sequence[str]) -> Act | None:
        """The act of a form. A field that was left blank takes the text that was offered."""
        if target == "entry" and len(typed) == 1:
            return self.act_of(target, typed[0])
        form = self.forms.get(target)
        if form is None or len(typed) != len(form.fields):
            return None
        texts = [
            str(field.value) if field.offered and not text.strip() else text
            for field, text in zip(form.fields, typed, strict=True)
        ]
        return partial(form.accept, texts)
