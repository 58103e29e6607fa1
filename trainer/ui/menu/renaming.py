"""Renaming a player, and merging two."""

from collections.abc import Callable

from pygame import FRect

from trainer.errors import UserError
from trainer.names import player_key, player_name
from trainer.play.players import move_player
from trainer.ui import theme
from trainer.ui.app import App
from trainer.ui.drawing.canvas import Canvas
from trainer.ui.drawing.layout import FILL, columns
from trainer.ui.widgets.forms.controls import Button, FormScreen
from trainer.ui.widgets.forms.fields import ListBox, TextField
from trainer.ui.widgets.forms.question import Question
from trainer.wording import sentence, tr
from trainer.wording.players import shown_name, stored_name

LEFT, RIGHT = (FRect(x, 176, 560, 400) for x in (theme.MARGIN, 672))
OUTCOME, MERGE = columns(FRect(theme.MARGIN, 600, theme.INNER_WIDTH, 64), FILL, 280)


def known_players(app: App) -> dict[str, str]:
    """Their names by `player_key`, the one who is playing first."""
    known: dict[str, str] = {}
    for name in (app.player, *app.history.players(), *app.settings.players):
        known.setdefault(player_key(name), name)
    return known


def known_as(name: str, known: dict[str, str]) -> str | None:
    """The player who is stored or shown under this name."""
    return known.get(player_key(name)) or known.get(player_key(stored_name(name)))


class Rename(FormScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app, tr("Rename a player"))
        self._known, self._problem = known_players(app), ""
        field = TextField(RIGHT.move_to(height=64), "", on_submit=self._ask, placeholder=tr("Type the new name"))
        self._who = _names(LEFT, self._known, app.player, lambda _: self.form.focus(field))
        go = Button(FRect(RIGHT.left, 260, 280, 60), tr("Rename"), lambda: self._ask(field.value), primary=True)
        self.show([self._who, field, go], field)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.text(tr("Who gets a new name?"), (LEFT.left, 132), colour=theme.MUTED)
        heading = tr("New name for {name}", name=shown_name(self._who.value))
        canvas.text(heading, (RIGHT.left, 132), colour=theme.MUTED, max_width=RIGHT.width)
        canvas.paragraph(self._problem, (RIGHT.left, 344), RIGHT.width, 22, theme.BAD)

    def _ask(self, typed: str) -> None:
        try:
            old, new, self._problem = self._who.value, player_name(typed), ""
        except UserError as error:
            self._problem = sentence(error)
            return
        if (other := known_as(new, self._known)) and other != old:
            _ask_to_merge(self.app, old, other, tr("There is a player called {name} already.", name=shown_name(other)))
            return
        text = tr("All their games, bests, lessons and taught words go with them.")
        news = tr("{old} is now called {new}.", old=shown_name(old), new=new)
        title = tr("Rename {old} to {new}?", old=shown_name(old), new=new)
        answers = {tr("Yes, rename"): lambda: _move(self.app, old, new, news)}
        self.app.push(Question(self.app, title, text, answers, no=tr("No")))


class Merge(FormScreen):
    """Needs two players."""

    def __init__(self, app: App) -> None:
        super().__init__(app, tr("Merge two players"))
        known = known_players(app)
        stays, goes, *_ = known.values()
        self._goes = _names(LEFT, known, goes, lambda _: self.form.focus(self._stays))
        self._stays = _names(RIGHT, known, stays, lambda _: self.form.focus(self._go))
        self._go = Button(MERGE, tr("Merge"), self._ask, primary=True)
        self.show([self._goes, self._stays, self._go])

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.text(tr("Which name goes away?"), (LEFT.left, 132), colour=theme.MUTED)
        canvas.text(tr("Which name stays?"), (RIGHT.left, 132), colour=theme.MUTED)
        x, y = theme.WIDTH / 2, LEFT.centery
        canvas.polygon([(x - 12, y - 22), (x + 16, y), (x - 12, y + 22)], theme.ACCENT)
        goes, stays = self._goes.value, self._stays.value
        if goes == stays:
            canvas.block(tr("Choose two different names."), OUTCOME, 28, theme.BAD, "midleft")
        else:
            line = tr("{stays} gets all the games of {goes}.", stays=shown_name(stays), goes=shown_name(goes))
            canvas.block(line, OUTCOME, 28, anchor="midleft")

    def _ask(self) -> None:
        if self._goes.value != self._stays.value:
            _ask_to_merge(self.app, self._goes.value, self._stays.value)


def _names(rect: FRect, known: dict[str, str], chosen: str, on_pick: Callable[[str], object]) -> ListBox[str]:
    return ListBox(rect, [(name, shown_name(name)) for name in known.values()], chosen, on_pick)


def _ask_to_merge(app: App, goes: str, stays: str, *why: str) -> None:
    names = {"goes": shown_name(goes), "stays": shown_name(stays)}
    effect = tr("{stays} gets all the games, bests, lessons and taught words of {goes}.", **names)
    text = "\n".join((*why, effect, tr("You cannot undo this.")))
    answers = {tr("Yes, merge"): lambda: _move(app, goes, stays, tr("{goes} and {stays} are now one player.", **names))}
    app.push(Question(app, tr("Merge {goes} into {stays}?", **names), text, answers, no=tr("No"), careful=True))


def _move(app: App, old: str, new: str, news: str) -> None:
    app.voices.load(new)  # or the moved file's older voice would pass for theirs
    move_player(app.history, old, new)
    app.rename_player(old, new)
    app.notify(news)
    app.pop()
