"""Whose voice is kept on this laptop: asked after a roll call, and changed from the players' screen."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from trainer.errors import UserError
from trainer.names import player_key
from trainer.play.files.voice_file import VoiceFile
from trainer.ui import theme
from trainer.ui.app import App
from trainer.ui.drawing.canvas import Canvas
from trainer.ui.drawing.layout import FILL, around, grid, rows
from trainer.ui.widgets.forms.controls import Button, FormScreen, Toggle, Widget
from trainer.ui.widgets.forms.question import Question
from trainer.wording import mark, sentence, tr

ABOUT, ROWS = rows(FRect(theme.MARGIN, 124, theme.INNER_WIDTH, 444), FILL, 324, gap=8)
LAST = around((theme.WIDTH / 2, 624), 576, 68)
EXPLAINED = mark(
    "I know each voice and its words until you close the game. Switch yours on, and I remember it on this laptop: "
    "as numbers, not as a recording. Switch it off, and it is deleted."
)


class KeptVoices(FormScreen):
    """Lists those of `names` whose voice is known. With `start` it follows a roll call, and leaves to deal."""

    def __init__(self, app: App, names: Sequence[str], start: Callable[[], None] | None = None) -> None:
        super().__init__(app, tr("Shall I remember your voices?") if start else tr("Voices"))
        self._file, self._names, self._start = VoiceFile(), names, start
        self._lay_out()

    def draw(self, canvas: Canvas) -> None:
        canvas.block(tr(EXPLAINED), ABOUT, 26)
        if not self._listed:
            text = (
                sentence(self._file.problem)
                if self._file.problem
                else tr("I know nobody’s voice yet. Play a few cards, or start a party.")
            )
            canvas.block(text, ROWS, 26, theme.MUTED, "center")
        super().draw(canvas)

    def _lay_out(self) -> None:
        kept = {player_key(name): name for name in self._file.load()}
        known = {player_key(name): name for name in self._names if self.app.voices.known_of(name)}
        self._listed = known if self._start else known | kept
        columns = 2 if len(self._listed) <= 8 else 3
        cells = grid(ROWS, columns, max(4, -(-len(self._listed) // columns)), gap=12)
        widgets: list[Widget] = [
            Toggle(cell, name, key in kept, partial(self._switch, name))
            for cell, (key, name) in zip(cells, self._listed.items(), strict=False)
        ]
        if self._start:
            widgets.append(Button(LAST, tr("Deal the cards"), partial(self._leave, self._start), primary=True))
        elif self._listed or self._file.problem:
            widgets.append(Button(LAST, tr("Forget every voice"), self._ask_to_forget, colour=theme.BAD))
        self.show(widgets, widgets[-1] if self._start else None)

    def _switch(self, name: str, on: bool) -> None:
        try:
            self._keep(name, on)
        except UserError as error:
            self.app.notify(sentence(error))
            self._lay_out()

    def _keep(self, name: str, on: bool) -> None:
        if on and not self.app.voices.known_of(name):
            raise UserError("I do not know {name}’s voice just now; play a few cards first", name=name)
        self.app.voices.keep(name, on)

    def _ask_to_forget(self) -> None:
        title, answers = tr("Forget every voice?"), {tr("Yes, forget them"): self._forget_all}
        self.app.push(Question(self.app, title, tr("You cannot undo this."), answers, no=tr("No"), careful=True))

    def _forget_all(self) -> None:
        self._file.delete_all()
        self.app.voices.forget_all()
        self._lay_out()

    def _leave(self, start: Callable[[], None]) -> None:
        self.app.pop()
        start()
