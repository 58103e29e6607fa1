"""The voice lesson's stage, for any screen to show, and its own screen."""

import pygame
from pygame import FRect

from trainer.errors import UserError
from trainer.rules import Card
from trainer.soundcheck.voice_lesson import VoiceLesson
from trainer.ui import theme
from trainer.ui.app import App
from trainer.ui.drawing import cards
from trainer.ui.drawing.canvas import Canvas
from trainer.ui.drawing.layout import around
from trainer.ui.widgets import hud
from trainer.ui.widgets.piles.legend import draw_swatch
from trainer.ui.widgets.screens import Action, PlayScreen
from trainer.wording import sentence, tr
from trainer.wording.faults import cause_and_fix
from trainer.wording.players import shown_name

STAGE = FRect(theme.MARGIN, 116, theme.INNER_WIDTH, 536)
DOT_STEP = 46
PADDING = 28
FOOT = 64  # the room for the row of dots


class VoiceLessonScreen(PlayScreen):
    def __init__(self, app: App, player: str) -> None:
        self.lesson = VoiceLesson(app.devices, app.deck, player)
        self._kept = app.voices.is_kept(player)
        super().__init__(app, self.lesson)

    def actions(self) -> list[Action]:
        lesson, now = self.lesson, self.app.now
        if not lesson.running:
            keep = Action(pygame.K_k, tr("don’t remember them") if self._kept else tr("remember them"), self._switch)
            return [Action(pygame.K_RETURN, tr("go on"), self.app.pop), *[keep] * self._has_learned, *super().actions()]
        if lesson.paused:
            enter = Action(pygame.K_RETURN, tr("go on"), lambda: lesson.resume(now()))
        else:
            enter = Action(pygame.K_RETURN, tr("next word"), lambda: lesson.pass_over(now()))
        return [enter, Action(pygame.K_ESCAPE, tr("skip the lesson"), self.app.pop)]

    def close(self) -> None:
        self.lesson.stop_listening()
        self.app.sounds.stop()
        if self._has_learned:
            self.app.voices.renew(self.lesson.player)

    def draw(self, canvas: Canvas) -> None:
        lesson = self.lesson
        if not self.draw_pause(canvas, tr("Press Enter to go on.")):
            room = STAGE.right - canvas.title(tr("Teach me your words")).right - PADDING
            name = shown_name(lesson.player)
            canvas.text(name, (STAGE.right, 68), 32, theme.ACCENT, "midright", heavy=True, max_width=room)
            if lesson.running:
                draw_lesson(canvas, STAGE, lesson, self.app.settings.patterns)
            else:
                self._draw_thanks(canvas)
        super().draw(canvas)

    @property
    def _has_learned(self) -> bool:
        return any(self.lesson.learned) and bool(self.app.voices.known_of(self.lesson.player))

    def _switch(self) -> None:
        try:
            self.app.voices.keep(self.lesson.player, not self._kept)
            self._kept = not self._kept
        except UserError as error:
            self.app.notify(sentence(error))

    def _draw_thanks(self, canvas: Canvas) -> None:
        if not self._has_learned:
            title, text = tr("Another time!"), tr("You can play without this lesson.")
        elif self._kept:
            title, text = (
                tr("Thank you!"),
                tr("I remember your words on this laptop, as numbers and not as a recording."),
            )
        else:
            title, text = (
                tr("Thank you!"),
                tr("I know your words until you close the game. Press K, and I remember them."),
            )
        canvas.box(STAGE, theme.PANEL)
        canvas.label(title, around((STAGE.centerx, STAGE.top + 190), 1000, 150), 116, theme.GOOD)
        canvas.block(text, around((STAGE.centerx, STAGE.top + 330), 1080, 120), 28, anchor="center")
        _draw_progress(canvas, STAGE, self.lesson)


def draw_lesson(canvas: Canvas, area: FRect, lesson: VoiceLesson, patterns: bool) -> None:
    """The word with its picture, what to do, and the progress, in an area at least 350 high."""
    canvas.box(area, theme.PANEL)
    _draw_progress(canvas, area, lesson)
    if not (word := lesson.word):
        return
    height = area.height - FOOT - PADDING
    picture = FRect(area.left + 2 * PADDING, area.top + PADDING, height * cards.ASPECT, height)
    left = picture.right if _draw_picture(canvas, picture, lesson, word, patterns) else area.left
    room = FRect(left + PADDING, picture.top, area.right - left - 2 * PADDING, height)

    def row(middle: float, tall: float) -> FRect:
        """Both are shares of the height."""
        return around((room.centerx, room.top + middle * height), room.width, tall * height)

    ear, colour = lesson.ear, theme.GOOD if lesson.listening else theme.MUTED
    prompt = (
        tr("Once more, please!") if lesson.again else tr("Now you say it!") if lesson.listening else tr("Get ready…")
    )
    canvas.label(tr("Starting the microphone…") if ear and not ear.ready else prompt, row(0.1, 0.24), 40, colour)
    canvas.label(lesson.deck.title(word), row(0.42, 0.44), min(150, height * 0.42))
    hud.draw_level(canvas, row(0.73, 0).move(-55, 0).center, ear.level if ear else 0.0, lesson.listening)
    if advice := lesson.advice:
        canvas.block(cause_and_fix(advice), row(0.915, 0.22), 22, theme.UNSURE, "center")


def _draw_picture(canvas: Canvas, area: FRect, lesson: VoiceLesson, word: str, patterns: bool) -> bool:
    """False for a word that has none."""
    edition = lesson.deck.edition
    if word in edition.animals:
        card = Card(word, edition.colours[-1 - edition.animals.index(word) % len(edition.colours)])
        canvas.image(cards.card_image(card, canvas.px(area.height), patterns), area.center, "center")
    elif word in edition.colours:
        canvas.circle(area.center, area.width / 2, theme.INK)
        canvas.circle(area.center, area.width / 2 - 8, cards.card_colour(word))
        if patterns:
            draw_swatch(canvas, word, area.center, area.width / 2)
    return word in (*edition.animals, *edition.colours)


def _draw_progress(canvas: Canvas, area: FRect, lesson: VoiceLesson) -> None:
    done = len(lesson.learned)
    for place in range(len(lesson.words)):
        centre = (area.centerx + (place - (len(lesson.words) - 1) / 2) * DOT_STEP, area.bottom - FOOT / 2)
        if place < done:
            canvas.circle(centre, *((15, theme.GOOD) if lesson.learned[place] else (6, theme.MUTED)))
        else:
            canvas.circle(centre, 15, theme.ACCENT if place == done else theme.RAISED, outline=4)
