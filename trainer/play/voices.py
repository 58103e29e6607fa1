"""What is known of each player's voice, in memory: a print, and their own takes of the words."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import reduce

from trainer.errors import UserError
from trainer.judge import Transcript, Verdict
from trainer.names import player_key
from trainer.play.files.voice_file import Voice, VoiceFile
from trainer.speech import Ask, CallVoice, Offer, Take, Utterance, VoicePrint, VoiceSample, with_take
from trainer.turn import CallTurn, Turn

# Calls in a row, each unlike the print and together this unlike it, are somebody new. Or they are the same
# player with a cold, or at another seat, who must not be shut out.
STRANGE_LIKENESS = -8.0
ODDEST_CALL = -6.0  # one call counts for no more, so one squeal is not enough
LEARNED_OVER = -4.0  # a correct call that is less like the player may have been shouted by another
MISHEARD_BEFORE_A_LESSON = 2
CLOSE_ODDS = 0.02  # of a word against the likeliest one, under which a call was clearly not that word


class Evidence(Enum):
    """Why a call is taken to have been some word, and the least chance that its sound must then give that word."""

    PROMPTED = 0.0  # the player read it out
    OVERTURNED = 0.001  # players overturn real mistakes too, so it must have been a close candidate
    ACCEPTED = 0.5


@dataclass
class _Player:
    voice: VoicePrint
    learns: bool = False  # even in a mode that starts no prints
    last: CallVoice | None = None
    unlike: float = 0.0
    is_new: bool = False  # another voice than the one that is kept under this name
    takes: tuple[Take, ...] = ()
    offers: Mapping[str, Offer] = field(default_factory=dict)  # of the last call
    unclear: int = 0  # calls
    overturned: tuple[Transcript, ...] = ()  # mistakes that now count as correct
    was_offered_a_lesson: bool = False


class Voices:
    """With no `file`, nothing is read from the disk. Only a player who asks is written to it."""

    def __init__(self, file: VoiceFile | None = None) -> None:
        self._file = file
        self._players: dict[str, _Player] = {}
        self.roll_called: set[str] = set()  # the keys of those who were asked, whether or not they answered

    def of(self, name: str) -> VoicePrint:
        return self._player(name).voice

    def takes_of(self, name: str) -> tuple[Take, ...]:
        return self._player(name).takes

    def known_of(self, name: str) -> Voice:
        return Voice(self.of(name), self.takes_of(name))

    def asking(self, ask: Ask, table: Iterable[str] | None) -> Ask:
        """With their takes and print, and the prints of the others at the `table`. With None, any voice counts."""
        ask = replace(ask, takes=self.takes_of(ask.player))
        if table is None:
            return replace(ask, voice=VoicePrint(usual_db=self.of(ask.player).usual_db))
        others = tuple(self.of(name) for name in table if player_key(name) != player_key(ask.player))
        return replace(ask, voice=self.of(ask.player), other_voices=others)

    def hear(self, name: str, call: CallVoice | None, offers: Mapping[str, Offer]) -> bool:
        """Take note of a turn's call, right or wrong. True if it shows that somebody else has taken the seat."""
        player = self._player(name)
        player.last, player.offers = call if call and call.is_taken else None, offers
        if call is None:
            return False
        if call.is_taken:
            player.voice = player.voice.with_level(call.sample.loudness_db)
        player.unlike = player.unlike + max(call.likeness, ODDEST_CALL) if call.likeness < 0 else 0.0
        if player.unlike > STRANGE_LIKENESS:
            return False
        player.voice, player.unlike, player.is_new = VoicePrint(), 0.0, True
        return True

    def accept(self, name: str, word: str, starts_a_print: bool, evidence: Evidence = Evidence.ACCEPTED) -> None:
        """The last call that was heard was correct."""
        player = self._player(name)
        if evidence is Evidence.PROMPTED or player.last is None or player.last.likeness > LEARNED_OVER:
            self.learn(name, word, player.offers, evidence)
        player.learns |= starts_a_print and player.last is not None
        if player.last and player.learns and player.last.likeness > LEARNED_OVER:
            player.voice = player.voice.with_call(player.last.sample)
        player.last, player.offers = None, {}

    def learn(self, name: str, word: str, offers: Mapping[str, Offer], evidence: Evidence) -> bool:
        """Keep a call as a take of this word. False if it was too unlike it, or twisted, or no word at all."""
        player, offer = self._player(name), offers.get(word)
        if offer is None or offer.chance < evidence.value:
            return False
        if evidence is Evidence.OVERTURNED and offer.chance < CLOSE_ODDS * max(each.chance for each in offers.values()):
            return False
        if evidence is Evidence.PROMPTED:  # it becomes the word's first take, which stays
            older = [take for take in player.takes if take.said == offer.take.said]
            others = tuple(take for take in player.takes if take not in older)
            player.takes = reduce(with_take, (offer.take, *older), others)
        else:
            player.takes = with_take(player.takes, offer.take)
        return True

    def overturn(self, turn: Turn, said: Utterance | None) -> None:
        """The players have changed this turn's verdict, or changed it back. Every mode tells of that here."""
        if not (isinstance(turn, CallTurn) and said):
            return
        player, its_takes = self._player(turn.player), [offer.take for offer in said.offers.values()]
        player.takes = tuple(take for take in player.takes if take not in its_takes)
        player.overturned = tuple(heard for heard in player.overturned if heard is not said.heard)
        if turn.overturned_to is Verdict.CORRECT:
            self.learn(turn.player, turn.expected.word, said.offers, Evidence.OVERTURNED)
            player.overturned += (said.heard,) * turn.verdict.is_mistake  # an unclear one has been counted
        self.renew(turn.player, with_print=False)

    def note_unclear(self, name: str) -> None:
        self._player(name).unclear += 1

    def is_due_a_lesson(self, name: str, misheard: bool = False) -> bool:
        """Once in a sitting. `misheard` is a mode's own reason."""
        player = self._player(name)
        misheard |= player.unclear + len(player.overturned) >= MISHEARD_BEFORE_A_LESSON
        return misheard and not player.was_offered_a_lesson

    def offered_a_lesson(self, name: str) -> None:
        self._player(name).was_offered_a_lesson = True

    def enrol(self, name: str, calls: Sequence[VoiceSample]) -> None:
        """From a lesson. With no calls, the player is judged with no print, and none is started."""
        voice = reduce(lambda voice, call: voice.with_call(call).with_level(call.loudness_db), calls, VoicePrint())
        self._players[player_key(name)] = replace(
            self._player(name), voice=voice, learns=bool(calls), last=None, unlike=0.0
        )

    def is_kept(self, name: str) -> bool:
        return bool(self._kept(name)) and not self._player(name).is_new

    def keep(self, name: str, on: bool = True) -> None:
        """Put this player's voice on the disk, or delete it there. Raises UserError."""
        if self._file:
            self._file.keep(name, self.known_of(name) if on else Voice())
            self._player(name).is_new = False

    def renew(self, name: str, with_print: bool = True) -> None:
        """For a player who has asked to be kept, what is known today takes the place of that."""
        if self._file and not self._player(name).is_new and (kept := self._kept(name)):
            voice_print = self.of(name) if with_print and self.of(name).is_known else kept.voice_print
            with suppress(UserError):  # the older one stays
                self._file.keep(name, Voice(voice_print, self.takes_of(name)))

    def forget_all(self) -> None:
        self._players.clear()

    def load(self, name: str) -> None:
        self._player(name)

    def rename(self, old: str, new: str) -> None:
        """After the file, with `new` loaded before it. Whoever stays keeps their own, and gains what they lack."""
        if player_key(old) == player_key(new):
            return
        moved = self._players.pop(player_key(old), None) or _Player(VoicePrint())
        stays = self._player(new)
        voice = (
            Voice(stays.voice, stays.takes).filled_from(Voice(moved.voice, moved.takes)).filled_from(self._kept(new))
        )
        learns = stays.learns or voice.voice_print.is_known
        voice_print = voice.voice_print if voice.voice_print.is_known else stays.voice
        self._players[player_key(new)] = replace(stays, voice=voice_print, takes=voice.takes, learns=learns)

    def _kept(self, name: str) -> Voice:
        return self._file.of(name) if self._file else Voice()

    def _player(self, name: str) -> _Player:
        key = player_key(name)
        if key not in self._players:
            kept = self._kept(name)
            self._players[key] = _Player(kept.voice_print, learns=kept.voice_print.is_known, takes=kept.takes)
        return self._players[key]
