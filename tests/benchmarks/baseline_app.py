"""The start-up baseline: a Textual app with a label, an input and a footer, and nothing else."""

from textual import widgets
from textual.app import App


class Baseline(App):
    def compose(self):
        return [widgets.Static("Baseline ready"), widgets.Input(), widgets.Footer()]


if __name__ == "__main__":
    Baseline().run()
