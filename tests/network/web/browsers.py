"""A person at a browser."""

import re

MARKUP = "<img src=x onerror=alert(1)>"
DESKTOP = {"viewport": {"width": 1180, "height": 760}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
]


class Visitor:
    def __init__(self, context, origin):
        self.page = context.new_page()
        self.problems = []
        self.origins = [origin]
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._heard)
        self.page.on("request", self._requested)

    def _heard(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def _requested(self, request):
        if not request.url.startswith(tuple(self.origins)):
            self.problems.append(f"loaded {request.url}")

    @property
    def table(self):
        self.page.wait_for_url(re.compile("/tables/"))
        return self.page.url.rpartition("/")[2].partition("?")[0]

    @property
    def status(self):
        return self.page.locator("#status")

    @property
    def notice(self):
        return self.page.get_by_role("alert").first

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def target(self, name):
        return self.page.locator(f'[data-target="{name}"]').first

    def click(self, *targets):
        """Near the top left corner, which is the part of a card that shows."""
        for name in targets:
            self.target(name).click(position={"x": 14, "y": 22})

    def labelled(self, label):
        return self.page.locator("#panels").get_by_label(label)

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > screen.width")
