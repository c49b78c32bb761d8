"""The forms and links of a desk's page, for tests that follow them without a browser."""

from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.forms, self.links, self._link, self.text = [], {}, None, ""
        self.feed(response.raise_for_status().text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append((given["action"], {}))
        elif tag == "input" and given.get("type") == "hidden":
            self.forms[-1][1].setdefault(given["name"], []).append(given["value"])
        self._link = given["href"] if tag == "a" else None

    def handle_data(self, text):
        self.text += text
        if self._link:
            self.links[text], self._link = self._link, None

    def form(self, ending, **having):
        """The address and hidden fields of the first form that goes there and has these values, or None."""
        for action, fields in self.forms:
            if action.endswith(ending) and all(fields.get(name) == value for name, value in having.items()):
                return action, fields
        return None

    def link(self, start):
        return next((address for text, address in self.links.items() if text.startswith(start)), None)
