"""The screen on which one player plays: practice, a drill or a lesson."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import date

import pygame
from pygame import FRect
from pygame.event import Event

from trainer.history import Run
from trainer.judge import Leniency, Verdict
from trainer.play.solo.drills import PRACTICE, Mode, Setup
from trainer.play.solo.first_cards import RIGHT_CALLS, right_calls
from trainer.play.solo.run import Phase, Solo
from trainer.play.solo.scorecard import Scorecard
from trainer.play.solo.scoring import streak
from trainer.rules import correct_call
from trainer.speech import Utterance, ask_for
from trainer.turn import Input
from trainer.ui import theme
from trainer.ui.app import App, Screen
from trainer.ui.drawing.canvas import Canvas
from trainer.ui.drawing.layout import around
from trainer.ui.solo.results.screen import Results
from trainer.ui.widgets import hud
from trainer.ui.widgets.forms.controls import pressed
from trainer.ui.widgets.keypad import SLAP, Keypad
from trainer.ui.widgets.keys import letter
from trainer.ui.widgets.piles import table
from trainer.ui.widgets.piles.legend import draw_legend
from trainer.ui.widgets.screens import Action, PlayScreen
from trainer.ui.widgets.voice import lesson_offer
from trainer.wording import number, tr, trp
from trainer.wording.cards import written
from trainer.wording.figures import seconds
from trainer.wording.players import shown_name
from trainer.wording.solo.modes import mode_title

TOP_Y = 62
HEADLINE = around((theme.WIDTH / 2, TOP_Y), 660, 76)
CORNER_WIDTH = 206  # of the text on either side of the headline
TIME_LEFT = FRect(theme.MARGIN, 104, theme.INNER_WIDTH, 8)
TABLE = FRect(theme.MARGIN - 14, 122, theme.INNER_WIDTH + 28, 428)
PANEL = FRect(theme.MARGIN, 556, theme.INNER_WIDTH, 112)
PICKED_UP_AT = (theme.WIDTH / 2, theme.HEIGHT + 60)
PAST_TURNS = 1500  # that the coach is told of
COUNTS_UP_S = 0.12
STREAK_GLOWS_FROM = 10
ASKEW_FROM_LEVEL = 4  # the two highest ranks

Watcher = Callable[[Scorecard], None]


def practice(app: App) -> Screen:
    return play(app, PRACTICE)


def play(app: App, mode: Mode, on_close: Watcher | None = None, *, countdown: bool = False) -> Screen:
    """A run that leads to its results, and from there to another."""

    def start(other: Mode) -> Screen:
        return play(app, other, on_close, countdown=True)

    def show_results(scorecard: Scorecard) -> None:
        if scorecard.turns:
            app.replace(Results(app, scorecard, lambda: start(mode), start))
        else:
            app.pop()

    return SoloScreen(app, new_run(app, mode, countdown=countdown), show_results, on_close, lambda: start(mode))


def leniency_in(app: App, mode: Mode) -> Leniency:
    own = app.settings.leniency(app.player)
    return replace(own, limit_s=max(own.limit_s, mode.shortest_limit_s))


def run_of(app: App, mode: Mode, seed: int | None = None) -> Run:
    limit_s = leniency_in(app, mode).limit_s
    input = Input.VOICE if app.ear else Input.KEYBOARD
    return Run(app.player, mode.name, app.edition.name, limit_s, input, seed, mode.read_aloud, app.deck)


def setup_for(app: App, mode: Mode) -> Setup:
    seed = mode.seed_on(date.today(), secrets.randbelow(10**6) if app.seed is None else app.seed)
    run = run_of(app, mode)
    past = app.history.recent_turns(run.player, run.edition, run.input, PAST_TURNS, app.deck) if mode.adapts else ()
    return Setup(app.edition, seed, past, app.settings.mistake_clears_table)


def new_run(app: App, mode: Mode, *, cards: int | None = None, countdown: bool = False) -> Solo:
    setup = setup_for(app, mode)
    run = replace(run_of(app, mode, setup.seed), askew=lies_askew(app, mode))
    scorecard, dealer = Scorecard(mode, run, app.history), mode.dealer(setup)
    ask, strict = ask_for(app.deck, app.player, leniency_in(app, mode)), app.settings.false_slap_is_mistake
    return Solo(
        scorecard, dealer, app.edition, ask, app.devices, cards=cards, countdown=countdown, false_slap_is_mistake=strict
    )


def lies_askew(app: App, mode: Mode) -> bool:
    """A rank tilts no card in what sets a record: like is compared with like."""
    if mode.teaches or mode.read_aloud:
        return False
    if mode.scored or app.settings.askew != "ranked":
        return app.settings.askew == "always"
    rank = app.history.rank(run_of(app, mode))
    return rank is not None and rank.level >= ASKEW_FROM_LEVEL


class SoloScreen(PlayScreen):
    """`on_over` is called when the run ends or the player leaves it, and must take this screen off the stack.

    `on_close` is called however the screen goes, also with the window. With `again`, one key starts a drill afresh.
    """

    def __init__(
        self,
        app: App,
        solo: Solo,
        on_over: Watcher,
        on_close: Watcher | None = None,
        again: Callable[[], Screen] | None = None,
    ) -> None:
        super().__init__(app, solo)
        self.solo = solo
        self.mode = solo.scorecard.mode
        self.title = mode_title(self.mode, app.deck)
        self.keypad = None if app.ear else Keypad(app.deck, PANEL, slap=self.mode.has_slaps)
        self.askew = solo.scorecard.run.askew
        self._on_over = on_over
        self._on_close, self._again = on_close, again
        self._points, self._points_at = 0.0, app.now()  # as shown: they count up
        self._offer = lesson_offer.LessonOffer(app, solo)

    @property
    def explaining(self) -> bool:
        """A mistake is showing, with the right call and its reason."""
        last = self.solo.last
        return self.solo.phase is Phase.VERDICT and last is not None and last.outcome.is_mistake

    @property
    def seems_misheard(self) -> bool:
        """A screen's own reason to offer the voice lesson."""
        return False

    def handle(self, event: Event) -> None:
        if not self._offer.handle(event):
            super().handle(event)

    def resume(self) -> None:
        self._offer.resume()

    def handle_other(self, event: Event) -> None:
        now = self.app.now()
        if self.solo.paused:
            if pressed(event, pygame.K_RETURN, pygame.K_KP_ENTER) or letter(event) == "p":
                self.solo.resume(now)
        elif (word := self.keypad and self.keypad.word(event)) == SLAP or pressed(event, pygame.K_SPACE):
            self.solo.slap(now)
        elif word:
            self.solo.press(word, now)

    def update(self, now: float) -> None:
        new_voices = self.solo.new_voices
        self.solo.update(now)
        step, self._points_at = min(1.0, (now - self._points_at) / COUNTS_UP_S), now
        self._points += (self.solo.scorecard.points_so_far - self._points) * step
        if self.solo.new_voices > new_voices:
            self.app.notify(
                tr("Is that still {name}? If not, choose your own name in the menu.", name=shown_name(self.app.player))
            )
        showing = self.solo.last if self.solo.phase is Phase.VERDICT and self.solo.can_overturn else None
        if self._offer.update(showing, showing is not None and self.seems_misheard):
            self.solo.linger(lesson_offer.SHOWN_S, now)
        self.notices_at_foot = self._offer.showing
        if self.solo.phase is Phase.OVER:
            self._on_over(self.solo.scorecard)

    def close(self) -> None:
        self.solo.end(self.app.now())
        if self._on_close:
            self._on_close(self.solo.scorecard)

    def draw(self, canvas: Canvas) -> None:
        now = self.app.now()
        if not self.draw_pause(canvas, tr("Press Space to go on with a fresh card.")):
            (self._offer.draw if self._offer.showing else self.draw_top)(canvas)
            self.draw_time(canvas, now)
            if self.mode.read_aloud:
                self._draw_call(canvas)
            else:
                self._draw_cards(canvas, now)
            self._draw_countdown(canvas, now)
            self.draw_panel(canvas)
        super().draw(canvas)

    def draw_top(self, canvas: Canvas) -> None:
        self.draw_title(canvas)
        if not self.mode.untimed:
            self._draw_streak(canvas)
        if self.mode.scored:
            self.draw_points(canvas, tr("Score"), theme.MUTED)
        self._draw_headline(canvas)

    def draw_title(self, canvas: Canvas) -> None:
        canvas.text(self.title, (theme.MARGIN, TOP_Y - 15), theme.SMALL, theme.MUTED, "midleft", max_width=CORNER_WIDTH)
        self.draw_progress(canvas, (theme.MARGIN, TOP_Y + 13))

    def draw_points(self, canvas: Canvas, label: str, colour: theme.Colour) -> None:
        right = theme.WIDTH - theme.MARGIN
        canvas.text(label, (right, TOP_Y - 24), theme.SMALL, colour, "midright", max_width=CORNER_WIDTH - 20)
        canvas.text(str(round(self._points)), (right, TOP_Y + 12), theme.TITLE, theme.ACCENT, "midright", heavy=True)

    def draw_progress(self, canvas: Canvas, at: tuple[float, float]) -> None:
        """How far the run has come, from its middle left."""
        solo = self.solo
        if self.mode.untimed:
            hud.draw_dots(canvas, at, right_calls(solo.turns), RIGHT_CALLS)
            return
        card = len(solo.counted) + (solo.phase in (Phase.READY, Phase.ANSWERING))
        text = f"{card} / {solo.cards}" if solo.cards else tr("Card {number}", number=card)
        if self.mode.sudden_death:
            text += f"  ·  {number(solo.limit_s, '0.0')} s"
        canvas.text(text, at, 28, anchor="midleft", heavy=True, max_width=CORNER_WIDTH)

    def actions(self) -> list[Action]:
        solo, now = self.solo, self.app.now
        actions = []
        if (self.explaining or self._offer.showing) and not (solo.paused or solo.fault):
            actions.append(
                Action(pygame.K_RETURN, tr("go on") if solo.running else tr("finish"), lambda: solo.hurry(now()))
            )
        elif not (self.keypad or not self.mode.has_slaps or solo.paused or solo.fault):
            actions.append(Action(pygame.K_SPACE, trp("action", "slap"), lambda: solo.slap(now())))
        if solo.can_overturn:
            label = hud.overturn_label(solo.turns[-1])
            actions.append(Action(pygame.K_BACKSPACE, label, lambda: solo.overturn(now())))
        if solo.last_utterance:
            actions.append(Action(pygame.K_TAB, tr("hear my call"), lambda: solo.play_back(self._play_back, now())))
        if solo.paused:
            actions.append(Action(pygame.K_SPACE, tr("go on"), lambda: solo.resume(now())))
        elif solo.running and not solo.fault:
            actions.append(Action(pygame.K_p, tr("pause"), lambda: solo.pause(now())))
        if (again := self._again) and self.mode.scored and solo.turns:  # among the words' keys, R is an animal
            restart = pygame.K_F5 if self.keypad else pygame.K_r
            actions.append(Action(restart, tr("start again"), lambda: self.app.replace(again())))
        return [*actions, Action(pygame.K_ESCAPE, trp("action", "end"), lambda: solo.end(now()))]

    def _play_back(self, utterance: Utterance) -> float:
        if not self.app.sounds.available:
            self.app.notify(tr(hud.NO_SPEAKERS))
        return hud.play_back(self.app.sounds, utterance.audio)

    def _draw_countdown(self, canvas: Canvas, now: float) -> None:
        if count := self.solo.countdown(now):
            canvas.circle(TABLE.center, 130, (theme.GOOD, theme.ACCENT, theme.CORAL)[count - 1])
            canvas.text(str(count), TABLE.center, 180, theme.DARK_INK, "center", heavy=True)

    def _draw_streak(self, canvas: Canvas) -> None:
        count, right = streak(self.solo.turns)[0], theme.WIDTH - theme.MARGIN - 190 * self.mode.scored
        colour = theme.ACCENT if count >= STREAK_GLOWS_FROM else theme.INK if count else theme.MUTED
        canvas.text(tr("Streak"), (right, TOP_Y - 15), theme.SMALL, theme.MUTED, "midright")
        canvas.text(str(count), (right, TOP_Y + 13), 28, colour, "midright", heavy=True)

    def _draw_headline(self, canvas: Canvas) -> None:
        """The last time stays up under the next card, which comes too soon for it to be read otherwise."""
        solo, ear = self.solo, self.app.ear
        if solo.phase is Phase.READY:
            text = tr("Get ready: the cards lie askew!") if self.askew else tr("Get ready…")
            text = tr("Starting the microphone…") if ear and not ear.ready else text
            canvas.label(text, HEADLINE, theme.HEADING, theme.INK)
        elif self.explaining and self.mode.sudden_death and solo.can_overturn and ear:
            canvas.label(tr("Did I hear you wrong? Press Backspace!"), HEADLINE, theme.HEADING, theme.ACCENT)
        elif self.mode.untimed:
            right = solo.phase is Phase.VERDICT and solo.turns[-1].outcome is Verdict.CORRECT
            text, colour = (tr("Right!"), theme.GOOD) if right else (tr("What is there most of?"), theme.INK)
            canvas.label(text, HEADLINE, theme.TITLE, colour)
        elif (turn := solo.last) and turn.outcome is Verdict.CORRECT:
            fresh = solo.phase in (Phase.VERDICT, Phase.CLEARING)
            colour = theme.GOOD if fresh else theme.mix(theme.GOOD, theme.BACKGROUND, 0.4)
            text = tr("Right!")
            if turn.reaction_ms:
                time = seconds(turn.reaction_ms)
                text = time if turn.expected else f"{written(None, self.app.deck)}  {time}"
            canvas.label(text, HEADLINE, theme.TITLE, colour)

    def draw_time(self, canvas: Canvas, now: float) -> None:
        solo = self.solo
        if self.mode.untimed:
            return
        if solo.phase is Phase.ANSWERING:
            hud.draw_time_left(canvas, TIME_LEFT, solo.attempt.time_left(now) if solo.attempt else 1)
        elif solo.phase is Phase.READY:
            canvas.bar(TIME_LEFT, solo.progress(now), theme.MUTED)
        elif self.explaining:
            canvas.bar(TIME_LEFT, 1 - solo.progress(now), theme.RAISED)
        else:
            canvas.bar(TIME_LEFT, 0)

    def _draw_cards(self, canvas: Canvas, now: float) -> None:
        solo, edition, patterns = self.solo, self.app.edition, self.app.settings.patterns
        if solo.phase is not Phase.ANSWERING:
            table.prepare(canvas, TABLE, edition.piles, solo.piles.table + solo.upcoming.table, patterns)
        if self.mode.untimed and solo.phase in (Phase.ANSWERING, Phase.VERDICT):
            ruling = self.app.deck.rule_on(solo.piles.table) if solo.silences or solo.phase is Phase.VERDICT else None
            table.draw_table(canvas, TABLE, solo.piles.table, patterns, ruling=ruling)
        elif self.mode.untimed:
            pass  # no piles: the cards lie in the middle
        elif solo.phase is Phase.CLEARING:
            table.draw_clearing(canvas, TABLE, solo.piles, patterns, solo.progress(now), PICKED_UP_AT, askew=self.askew)
        else:
            ruling = self.app.deck.rule_on(solo.piles.table) if self.explaining else None
            landed = solo.phase is Phase.ANSWERING and bool(solo.dealer.resting.cards)
            awaited = solo.phase is Phase.READY and bool(solo.piles.cards)
            table.draw_piles(
                canvas,
                TABLE,
                solo.piles,
                patterns,
                ruling=ruling,
                mark_next=awaited,
                mark_newest=landed,
                askew=self.askew,
            )

    def _draw_call(self, canvas: Canvas) -> None:
        solo, sign = self.solo, TABLE.inflate(-28, -60)
        canvas.box(sign, theme.SHADE, 32)
        if solo.phase is Phase.READY:
            text = tr("Read each call aloud") if self.app.ear else tr("Press each call's keys")
            canvas.text(text, sign.move(0, 32).midtop, theme.HEADING, theme.MUTED, "center", heavy=True)
        elif solo.phase is not Phase.CLEARING and (call := correct_call(solo.piles.table, self.app.edition)):
            colour = hud.verdict_colour(solo.turns[-1].outcome) if solo.phase is Phase.VERDICT else theme.INK
            canvas.label(written(call, self.app.deck), sign.inflate(-60, -80), 116, colour)

    def draw_panel(self, canvas: Canvas) -> None:
        solo, ear = self.solo, self.app.ear
        last = solo.last
        if solo.phase is Phase.VERDICT and last and {last.verdict, last.outcome} != {Verdict.CORRECT}:
            hud.draw_verdict(canvas, PANEL, last, self.app.deck, reason=not self.mode.read_aloud, by_keys=not ear)
        elif solo.phase is Phase.ANSWERING and solo.silences and ear:
            call = written(solo.expected, self.app.deck)
            advice = tr("I can’t hear you yet. Come closer, and speak up.") * (solo.silences > 1)
            canvas.panel(PANEL, lit=True)
            hud.draw_caption(canvas, PANEL.inflate(-280, 0), tr("Say: {call}", call=call), advice, theme.ACCENT, 48)
            hud.draw_level(canvas, (PANEL.left + 40, PANEL.centery), ear.level, solo.attempt is not None)
        elif self.keypad:
            self.keypad.draw(canvas, self.words, self.app.settings.patterns)
        elif ear:
            listening = solo.phase is Phase.ANSWERING
            legend = self.app.settings.patterns and not self.mode.read_aloud
            hud.draw_level(canvas, (PANEL.centerx - 55, PANEL.centery - 28 * legend), ear.level, listening)
            if legend:
                draw_legend(canvas, self.app.deck, (PANEL.centerx, PANEL.bottom - 26))
