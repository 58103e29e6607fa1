"""The banner that offers the voice lesson to a player who keeps being misheard."""

import pygame
from pygame import FRect
from pygame.event import Event

from trainer.play.loop import Loop
from trainer.turn import Turn
from trainer.ui import theme
from trainer.ui.app import App
from trainer.ui.drawing.canvas import Canvas
from trainer.ui.drawing.layout import FILL, columns
from trainer.ui.widgets.forms.controls import Button, clicked, pressed
from trainer.ui.widgets.keys import letter
from trainer.ui.widgets.voice.voice_lesson import VoiceLessonScreen
from trainer.wording import tr
from trainer.wording.players import shown_name

BANNER = FRect(32, 8, theme.WIDTH - 64, 96)  # it covers a party's seats
QUESTION, BUTTON = columns(BANNER.inflate(-48, -30), FILL, 270, gap=20)
SHOWN_S = 6.0


class LessonOffer:
    """It stays for one verdict. The `loop` is paused for the lesson."""

    def __init__(self, app: App, loop: Loop | None = None, key: int = pygame.K_t) -> None:
        self._app, self._loop = app, loop
        self._button = Button(BUTTON, tr("Teach me"), self._teach, primary=True, key=key)
        self._turn: Turn | None = None
        self._in_lesson = False

    @property
    def showing(self) -> bool:
        return self._turn is not None

    def update(self, turn: Turn | None, misheard: bool = False) -> bool:
        """`turn` is the verdict that is showing. True as the offer appears: hold that verdict for SHOWN_S."""
        if turn is not self._turn:
            self._turn = None
        if not (turn and self._app.ear and self._app.voices.is_due_a_lesson(turn.player, misheard)):
            return False
        self._turn = turn
        self._app.voices.offered_a_lesson(turn.player)
        return True

    def handle(self, event: Event) -> bool:
        """True: the event is used up."""
        key = self._button.key or 0
        chosen = pressed(event, key) or ord(letter(event) or "\0") == key or clicked(event, BUTTON)
        if used := chosen and self.showing:
            self._teach()
        return used

    def resume(self) -> None:
        if self._in_lesson and self._loop:
            self._loop.resume(self._app.now())
        self._in_lesson = False

    def draw(self, canvas: Canvas) -> None:
        if self._turn:
            canvas.panel(BANNER, lit=True)
            text = tr("{player}, shall I learn how you say the words?", player=shown_name(self._turn.player))
            canvas.block(text, QUESTION, 30, anchor="midleft", heavy=True)
            self._button.draw(canvas, focused=False)

    def _teach(self) -> None:
        assert self._turn
        player, self._turn, self._in_lesson = self._turn.player, None, True
        if self._loop:
            self._loop.pause(self._app.now())
        self._app.push(VoiceLessonScreen(self._app, player))
