"""Reads the forms of a page, and fills them in as a browser would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from tests.support.addresses import every_route, filled


@dataclass
class Form:
    action: str
    method: str
    fields: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)
    hidden: set = field(default_factory=set)

    def send(self, client, follow=False, **changed):
        """Submits it with some fields changed. None takes a field out, as unticking does."""
        said = {name: value for name, value in (self.fields | changed).items() if value is not None}
        return client.post(self.action, said, follow=follow)


class _Reader(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.forms, self.form, self.select, self.textarea = path, [], None, None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form":
            self.form = Form(attrs.get("action") or self.path, attrs.get("method", "get").lower())
            self.forms.append(self.form)
        elif not self.form or "disabled" in attrs:
            return
        elif tag == "button" and attrs.get("type", "submit") == "submit":
            self.form.buttons.append(attrs)
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select and ("selected" in attrs or self.select not in self.form.fields):
            self.form.fields[self.select] = [value]
        elif tag == "textarea":
            self.textarea, self.form.fields[name] = name, [""]
        elif tag == "input" and name and attrs.get("type") != "file":
            if attrs.get("type") == "hidden":
                self.form.hidden.add(name)
            if attrs.get("type") not in ("checkbox", "radio"):
                self.form.fields.setdefault(name, []).append(value)
            elif "checked" in attrs:
                self.form.fields.setdefault(name, []).append(value if "value" in attrs else "on")

    def handle_data(self, data):
        if self.textarea:
            self.form.fields[self.textarea] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag in ("form", "select", "textarea"):
            setattr(self, tag, None)


def forms_in(response):
    """The forms that post."""
    reader = _Reader(response.wsgi_request.get_full_path())
    reader.feed(response.text)
    return [form for form in reader.forms if form.method == "post"]


def form_with(response, name):
    """The first form that has a field or a button of this name."""
    return next(
        form for form in forms_in(response) if name in (*form.fields, *(one.get("name") for one in form.buttons))
    )


def every_form(browser, ids):
    """The forms that post on every page of the site, each with the route of its page."""
    for route in every_route():
        if not route.startswith("/api/") and route.endswith("/"):
            page = browser.get(filled(route, ids))
            if not page.streaming and page.get("Content-Type", "").startswith("text/html"):
                yield from ((route, form) for form in forms_in(page))
