"""How often each kind of voice, turn and room occurs in the scorer's material. These shares become its priors."""

from dataclasses import dataclass, field, replace

from scripts.fit.noises import SINGLE_SOUNDS, Rng, weighted
from scripts.fit.rooms import Room
from scripts.fit.speech import SOURCES

TURNS = {
    "word": 44, "ohs": 21, "paused": 3, "stuck": 2, "repeat": 3.5, "correction": 3.5, "false start": 6, "filler": 1,
    "other": 3.5, "remark": 0.5, "slip": 0.01, "silence": 9, "early": 2,
}  # fmt: skip


@dataclass(frozen=True)
class Batch:
    decks: dict[str, int]  # by the speakers' source; each is played in several sittings
    wildness: float = 0  # the share of voices that are a small child's, or shouted
    turns: dict[str, float] = field(default_factory=TURNS.copy)
    synthetic_turns: dict[str, float] = field(default_factory={"slip": 8, "filler": 3}.copy)  # nobody else has such
    heckled: float = 0.14
    disturbed: float = 0.11  # by one of `sounds`
    sounds: dict[str, float] = field(default_factory=SINGLE_SOUNDS.copy)
    expansion: float = 0  # the most, of each voice
    odd_rooms: tuple[float, ...] = ()  # the shares of those in `room`

    def room(self, drawn: Room, rng: Rng) -> Room:
        """An odd room is a headset's, or hums as loud as the voice, or is lively and has its sound processed."""
        if not self.odd_rooms:
            return drawn
        plain = replace(drawn, voices=0, microphone="raw", echo=None if rng.random() < 0.6 else drawn.echo)
        background, voices = weighted(
            {("talker", 1): 9, ("crowd", 2): 2, ("crowd", 4): 2, ("music", 0): 3, ("dishes", 0): 2}, rng
        )
        microphone = weighted({"pumping": 5, "webrtc": 5, "rnnoise": 2}, rng)
        odd = [
            replace(plain, background="fan", snr_db=rng.uniform(28, 55)),
            replace(plain, background="hum", snr_db=rng.uniform(-2, 10)),
            replace(drawn, background=background, voices=voices, snr_db=rng.uniform(9, 20), microphone=microphone),
            drawn,
        ]
        return odd[rng.choice(4, p=self.odd_rooms)]


BATCHES = [
    Batch({"volunteers": 36, "learners": 32, "an4": 14, "synthetic": 12, "german": 4}, wildness=0.3),
    Batch({"volunteers": 30, "learners": 8, "an4": 8, "synthetic": 14, "german": 4}, heckled=0.3),
    Batch({"volunteers": 26, "learners": 6, "an4": 4, "synthetic": 6}, wildness=0.1, odd_rooms=(0, 0, 1, 0)),
    Batch({"dooda": 6}, wildness=0.1, turns=TURNS | {"word": 25, "ohs": 55, "stuck": 0}),
    Batch(  # what is too rare in the others to be learned
        {"volunteers": 11, "learners": 4, "synthetic": 14},
        turns=TURNS | {"word": 30, "ohs": 14, "paused": 7, "stuck": 5, "false start": 9, "silence": 12, "early": 8},
        synthetic_turns={"slip": 5, "filler": 16},
        heckled=0.2,
        disturbed=0.3,
        sounds=SINGLE_SOUNDS | {"hum": 7, "cough": 6},
        odd_rooms=(0.45, 0.08, 0.12, 0.35),
    ),
    Batch({"synthetic": 4}, turns={"word": 30, "ohs": 40, "paused": 15, "silence": 5}, odd_rooms=(0, 1, 0, 0)),
    Batch(  # words of which little but the vowel is heard
        {"volunteers": 10, "learners": 4},
        wildness=0.8,
        turns={"word": 85, "ohs": 10, "paused": 5},
        heckled=0,
        disturbed=0,
        expansion=2.5,
    ),
    Batch(  # sounds that are like an Oh
        {"volunteers": 3, "synthetic": 3},
        turns={"word": 60, "ohs": 10, "paused": 15, "silence": 15},
        synthetic_turns={},
        heckled=0,
        disturbed=0.7,
        sounds={"hum": 4, "laugh": 3, "cough": 2},
        odd_rooms=(0.6, 0, 0, 0.4),
    ),
]


def batch_of(source: str, number: int) -> Batch:
    return [batch for batch in BATCHES for _ in range(batch.decks.get(source, 0))][number]


def jobs() -> list[tuple[str, int]]:
    """Each deck's source and number."""
    counts = {source: sum(batch.decks.get(source, 0) for batch in BATCHES) for source in SOURCES}
    return [(source, number) for number in range(max(counts.values())) for source in counts if number < counts[source]]
