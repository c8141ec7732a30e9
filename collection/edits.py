"""An edit changes only what the person changed, whatever has happened since their page was drawn.

Beside each field, a form sends `initial-NAME`: the value that the page showed. A field that was left alone keeps its
present value. One that was changed both here and elsewhere is refused once, with the other value.
"""

from typing import Any

from django import forms
from django.http import QueryDict


class ChangedElsewhere(ValueError):
    """The person changed a value that is no longer what their page showed."""

    def __init__(self, now: object) -> None:
        shown = "nothing" if now in (None, "") else f"“{now}”"
        super().__init__(f"This was changed to {shown} after you opened the page. Save again to replace that.")


def merged(shown: object, typed: Any, now: Any) -> Any:
    """The value to store. Raises `ChangedElsewhere` if both sides changed it, and differently."""
    if _spelt(typed) in (_spelt(shown), _spelt(now)):
        return now
    if _spelt(shown) != _spelt(now):
        raise ChangedElsewhere(now)
    return typed


def edited(sent: QueryDict, name: str, now: str) -> str:
    """`merged` for one text field of a form that is written by hand."""
    return str(merged(sent.get(f"initial-{name}", now), sent.get(name, now), now))


class EditForm(forms.Form):
    """A form whose `initial` is the thing as it is now. Read that, validate and save under one lock."""

    def __getitem__(self, name: str) -> forms.BoundField:
        bound = super().__getitem__(name)
        bound.field.show_hidden_initial = not (isinstance(bound.field, forms.FileField) or bound.is_hidden)
        return bound

    def full_clean(self) -> None:
        clashes = self._merge() if self.is_bound else {}
        super().full_clean()
        for name, clash in clashes.items():
            self.add_error(name, clash)

    def _merge(self) -> dict[str, str]:
        """Rewrites the data as if the page had been drawn just now, and returns the errors by field."""
        sent, clashes = self.data, {}
        data = QueryDict(mutable=True)
        for key in sent:
            _put(data, key, sent.getlist(key) if isinstance(sent, QueryDict) else sent[key])
        says_what_it_showed = any(key.startswith("initial-") for key in data)
        for bound in self:
            field, key = bound.field, bound.html_initial_name
            if not field.show_hidden_initial:
                continue
            now = field.prepare_value(bound.initial)
            if key in data or (says_what_it_showed and isinstance(field, forms.MultipleChoiceField)):
                shown = field.hidden_widget().value_from_datadict(data, self.files, key)
                values = [_read(field, value) for value in (shown, bound.data, now)]
                try:
                    if merged(*values) is values[2]:
                        _put(data, bound.html_name, now)
                except ChangedElsewhere:
                    labels = {str(value): label for value, label in getattr(field, "choices", ())}
                    clashes[bound.name] = str(ChangedElsewhere(labels.get(_spelt(now), now)))
            _put(data, key, now)
        self.data = data
        return clashes


def _read(field: forms.Field, value: object) -> object:
    try:
        return field.to_python(value)
    except forms.ValidationError:
        return value


def _spelt(value: object) -> str:
    """A browser sends line ends as CR LF, and ticks in the page's order."""
    if isinstance(value, list | tuple):
        return ascii(sorted(map(str, value)))
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


def _put(data: QueryDict, key: str, value: Any) -> None:
    data.setlist(key, list(value) if isinstance(value, list | tuple) else ["" if value is None else value])
