"""The Ear of a real microphone. It sends orders to a worker thread and reads its last status, so it never waits."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from trainer.names import player_key
from trainer.speech.audio.samples import RATE, Audio
from trainer.speech.capture import faults
from trainer.speech.capture.faults import Fault
from trainer.speech.capture.microphone import Stream
from trainer.speech.ear import Ask, Utterance
from trainer.speech.engines.base import Engine
from trainer.speech.hearing.listener import Listener
from trainer.speech.lexicon.swaps import Swap
from trainer.speech.lexicon.words import Pronunciations
from trainer.speech.messages import Borrow, Cancel, Close, Listen, Load, Order, Release, Status, Switch
from trainer.speech.notices import Notice, OtherMicrophone
from trainer.speech.teaching.new_word import try_word
from trainer.speech.weights import load_weights
from trainer.speech.worker import Connect, Worker

CLOSE_WITHIN_S = 0.3


@dataclass(frozen=True, eq=False)
class Recording:
    """An unbroken stretch of what the microphone has just heard."""

    raw: NDArray[np.float32]  # frames by channels, as the device gave them
    audio: Audio
    began_at: float  # the perf_counter of the audio's first sample, with no delay taken off


class LiveEar:
    """Opens `device`, or the system's default if that is None or missing. Called from the window's thread."""

    def __init__(
        self,
        engine: Engine,
        device: str | None,
        delays_ms: Mapping[str, int],
        pronunciations: Pronunciations,
        connect: Connect = Stream,
        clocks: Callable[[], tuple[float, float]] = lambda: (time.perf_counter(), time.time()),
        *,
        raw: bool = True,
    ) -> None:
        self.raw = raw  # from the next `switch`: ask Windows for unprocessed sound
        self._engine = engine
        self._delays_ms = dict(delays_ms)
        self._words: tuple[str, tuple[Swap, ...]] | None = None  # the lexicon that was last asked for
        self._turn: Listen | Fault | None = None
        self._orders: queue.SimpleQueue[Order] = queue.SimpleQueue()
        self._statuses = deque([Status()], maxlen=1)
        # Counts of orders: a status from before the last switch or load says nothing of it.
        self._sent = self._switched = self._loaded = 0
        self.set_pronunciations(pronunciations)
        worker = Worker(self._orders, self._statuses.append, connect, Switch(device, raw), clocks)
        self._thread = threading.Thread(target=worker.run, name="ear", daemon=True)
        self._thread.start()

    @property
    def ready(self) -> bool:
        return self._is_ready(self._status)

    @property
    def flowing(self) -> bool:
        """Sound arrives, whether or not a lexicon is loaded."""
        status = self._status
        return status.flowing and status.orders_taken >= self._switched

    @property
    def only_zeros(self) -> bool:
        """It has had time to warm up, and has given nothing but digital silence."""
        return self.flowing and not self._status.ever_sounded

    @property
    def fault(self) -> Fault | None:
        return self._status.fault

    @property
    def notices(self) -> tuple[Notice, ...]:
        status = self._status
        wanted, device = status.wanted_device, status.device
        other = OtherMicrophone(wanted, device) if wanted and device and wanted != device else None
        return tuple(notice for notice in (self._engine.notice, other) if notice)

    @property
    def level(self) -> float:
        return self._status.level

    @property
    def quiet_s(self) -> float:
        return self._status.quiet_s

    @property
    def speaking(self) -> bool:
        status = self._status
        return status.turn is self._turn and status.speaking

    @property
    def last_word_ms(self) -> int | None:
        status = self._status
        return status.last_word_ms if status.turn is self._turn else None

    @property
    def device(self) -> str | None:
        """The name of the microphone that was last opened."""
        return self._status.device

    @property
    def devices(self) -> tuple[str, ...]:
        """The microphones that were there when one was last opened, or looked for."""
        return self._status.devices

    @property
    def delay_ms(self) -> int:
        """What is taken off every reaction time with this microphone."""
        return self._delays_ms.get(self.device or "", 0)

    def prepare(self, lexicon: str, swaps: tuple[Swap, ...] = ()) -> None:
        if (lexicon, swaps) != self._words:
            self._words = lexicon, swaps
            self._loaded = self._send(Load(partial(_listener, self._engine, self._personal, lexicon, swaps)))

    def set_pronunciations(self, pronunciations: Pronunciations) -> None:
        self._personal = {
            player: {word: list(ways) for word, ways in words.items()}
            for player, words in pronunciations.items()
            if words
        }
        words, self._words = self._words, None
        if words:
            self.prepare(*words)

    def try_word(self, ask: Ask, word: str, takes: Sequence[Audio]) -> Future[tuple[list[str], Audio]]:
        """The sounds that a deck's word must gain to be heard in these takes, and one take; or a UserError."""
        result: Future[tuple[list[str], Audio]] = Future()
        self._loaded = self._send(Borrow(partial(try_word, self._engine, ask, word, tuple(takes)), result))
        return result

    def set_delays(self, delays_ms: Mapping[str, int]) -> None:
        self._delays_ms = dict(delays_ms)

    def switch(self, device: str | None) -> None:
        """Open this microphone afresh, which also renews `devices`."""
        self._switched = self._send(Switch(device, self.raw))

    def release(self) -> None:
        """Close the microphone until the next `switch`."""
        self._switched = self._send(Release())

    def listen(self, ask: Ask, shown_at: float) -> None:
        self.prepare(ask.lexicon, ask.swaps)
        ask, status = self._as_taught(ask), self._status
        if self._is_ready(status):
            self._turn = Listen(ask, shown_at + self.delay_ms / 1000, status.gaps, self._personal.get(ask.player, {}))
            self._send(self._turn)
        else:
            self.cancel()
            self._turn = status.fault or faults.NOT_READY

    def poll(self) -> Utterance | Fault | None:
        turn, status = self._turn, self._status
        outcome = (status.outcome if status.turn is turn else None) if isinstance(turn, Listen) else turn
        if outcome:
            self.cancel()
        return outcome

    def cancel(self) -> None:
        if isinstance(self._turn, Listen):
            self._send(Cancel())
        self._turn = None

    def recording(self, since: float) -> Recording | None:
        """From about that perf_counter, or from the stream's last gap, until now."""
        sounds = [sound for sound in self._status.recent if sound.at + len(sound.audio) / RATE > since]
        if not sounds:
            return None
        return Recording(
            np.concatenate([s.raw for s in sounds]), np.concatenate([s.audio for s in sounds]), sounds[0].at
        )

    def close(self) -> None:
        self._send(Close())
        self._thread.join(CLOSE_WITHIN_S)

    @property
    def _status(self) -> Status:
        return self._statuses[0]

    def _send(self, order: Order) -> int:
        self._orders.put(order)
        self._sent += 1
        return self._sent

    def _is_ready(self, status: Status) -> bool:
        return status.flowing and status.loaded and status.orders_taken >= max(self._switched, self._loaded)

    def _as_taught(self, ask: Ask) -> Ask:
        """With the player's name spelled as it was when their words were taught."""
        same = (player for player in self._personal if player_key(player) == player_key(ask.player))
        return replace(ask, player=next(same, ask.player))


def _listener(engine: Engine, personal: Pronunciations, lexicon: str, swaps: tuple[Swap, ...]) -> Listener:
    listener = Listener(engine)
    listener.set_pronunciations(personal)
    with ThreadPoolExecutor(1) as beside:  # both spend their time in native code
        loading = beside.submit(load_weights)
        listener.prepare(lexicon, swaps)
        loading.result()
    return listener
