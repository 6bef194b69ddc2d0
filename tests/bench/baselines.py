"""What Segue is timed against: `empty`, the least a Textual app can do; or a number of
combatants, for a tracker made of stock widgets. In both, n is the next turn."""

import sys

from textual.app import App


def empty():
    from textual.widgets import Static

    class Empty(App):
        BINDINGS = [("n", "step")]
        steps = 0

        def compose(self):
            yield Static("Ready 0")

        def action_step(self):
            self.steps += 1
            self.query_one(Static).update(f"Ready {self.steps}", layout=False)

    return Empty()


def stock(many):
    from textual.containers import Horizontal
    from textual.widgets import DataTable, Footer, Header, Input, RichLog

    class Stock(App):
        CSS = """
        Horizontal { height: 1fr; }
        DataTable, RichLog { border: round $primary; height: 100%; }
        DataTable { width: 70; }
        """
        BINDINGS = [("n", "step", "Next")]
        steps = 0

        def compose(self):
            self.roster = DataTable(cursor_type="row", zebra_stripes=True)
            self.story = RichLog(markup=True, min_width=40)
            yield from (Header(), Horizontal(self.roster, self.story), Input(), Footer())

        def on_mount(self):
            self.roster.add_columns("", "Name", "Count", "HP", "AC", "Effects")
            for _ in range(40):
                self.story.write("[cyan]Ready[/] and waiting")
            self.action_step()

        def action_step(self):
            self.steps += 1
            turn = self.steps % many
            self.roster.clear()
            self.roster.add_rows(
                [
                    "▶" if i == turn else "",
                    f"Orc {i}",
                    i % 20,
                    f"[green]{i % 9}/9[/]",
                    6,
                    "held" if i % 2 else "",
                ]
                for i in range(many)
            )
            self.roster.move_cursor(row=turn)
            self.story.write(f"[cyan]Count {self.steps}[/] Orc {turn} attacks")

    return Stock()


if __name__ == "__main__":
    (empty() if sys.argv[1] == "empty" else stock(int(sys.argv[1]))).run()
