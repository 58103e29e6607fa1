"""A screen, a room and a microphone of our own, and the real program running among them."""

import ctypes
import json
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import soxr

from testkit import wine
from testkit.programs import CLONE
from testkit.voices import RATE, say, silence
from trainer.rules import EXTREME, correct_call, parse_table

ROOT = Path(__file__).parent.parent
PROGRAMS = ("Xvfb", "xdotool", "pulseaudio", "pactl", "pacat")
PATIENCE_S = 90  # a loaded machine that also compiles the graph
CLIENT_MESSAGE = 33
ROOM_RATE = 48_000
ROOM_NOISE_DB = -62
# A null sink hands on each block as it begins, and a microphone as it ends, so the room's sound comes a block early.
BLOCK_S = 0.02


def missing_programs():
    return [program for program in PROGRAMS if not shutil.which(program)]


def wait_until(condition, what, timeout_s=PATIENCE_S):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout_s} s for {what() if callable(what) else what}")
        time.sleep(0.005)
    return value


def _output(command, env):
    return subprocess.check_output(command, env=os.environ | env, stderr=subprocess.PIPE, text=True, timeout=PATIENCE_S)


def _stop(process):
    process.kill()
    process.wait()


class Screen:
    """A private Xvfb."""

    def __init__(self, size=(1280, 720)):
        self._size, self._folder = size, tempfile.TemporaryDirectory()
        read, write = os.pipe()
        command = ["Xvfb", "-displayfd", str(write), "-screen", "0", "{}x{}x24".format(*size), "-nolisten", "tcp"]
        command += ["-noreset", "-nocursor", "-fbdir", self._folder.name]
        self._process = subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL)
        os.close(write)
        with os.fdopen(read) as number:
            self.env = {"DISPLAY": f":{int(number.readline())}", "SDL_VIDEODRIVER": "x11"}

    def run(self, *command):
        return _output(command, self.env)

    def press(self, *keys):
        """By their X names: `space`, `Return`, `Escape`, `a`."""
        self.run("xdotool", "key", *keys)

    def click(self, x, y):
        self.run("xdotool", "mousemove", str(x), str(y), "click", "1")

    def shows_a_window(self):
        return self.pixels()[::16, ::16].any()

    def focus_window(self):
        """Gives the keys to whatever is showing, as a window manager would."""
        rows, columns = np.nonzero(self.pixels().any(axis=2))
        if len(rows):
            middle = str(round(columns.mean())), str(round(rows.mean()))
            with suppress(subprocess.CalledProcessError):  # it has just closed
                place = self.run("xdotool", "mousemove", *middle, "getmouselocation")
                self.run("xdotool", "windowfocus", place.rpartition(":")[2].strip())

    def pixels(self):
        """Rows by columns by blue, green and red: a view of the screen's memory, which goes on changing."""
        width, height = self._size
        memory = np.memmap(Path(self._folder.name) / "Xvfb_screen0", mode="r")
        return memory[-width * height * 4 :].reshape(height, width, 4)[..., :3]

    def close_window(self):
        """As its close button does."""
        self.focus_window()  # under Wine, nothing may have the focus
        window = int(self.run("xdotool", "getwindowfocus"))
        # With no window manager, the request is ours to send; Debian's xdotool can only destroy a window.
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype, x11.XInternAtom.restype = ctypes.c_void_p, ctypes.c_ulong
        display = ctypes.c_void_p(x11.XOpenDisplay(self.env["DISPLAY"].encode()))
        protocols, delete = (x11.XInternAtom(display, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        message = (ctypes.c_long * 24)(CLIENT_MESSAGE, 0, 0, 0, window, protocols, 32, delete)  # an XEvent
        x11.XSendEvent(display, ctypes.c_ulong(window), 0, ctypes.c_long(0), message)
        x11.XCloseDisplay(display)

    def screenshot(self, path):
        """Needs ImageMagick."""
        self.run("import", "-window", "root", str(path))

    def close(self):
        self._process.terminate()
        self._process.wait()
        self._folder.cleanup()


class Room:
    """A private PulseAudio whose default source, `mic`, hears what is played into the room.

    Its `speakers` are not heard there until `hear_speakers`. With `noise_db` None it is digitally silent, like a gate.
    """

    def __init__(self, folder, noise_db=ROOM_NOISE_DB):
        folder = Path(folder)
        self.env = {"PULSE_SERVER": f"unix:{folder}/socket", "PULSE_COOKIE": f"{folder}/cookie"}
        self.env["SDL_AUDIODRIVER"] = "pulseaudio"
        modules = [
            f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1",
            f"module-null-sink sink_name=speakers rate={ROOM_RATE} norewinds=1",
            f"module-null-sink sink_name=room rate={ROOM_RATE} format=float32le norewinds=1",
        ]
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(folder))
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", *(f"--load={m}" for m in modules)],
            env=os.environ | self.env | private,
            stderr=subprocess.DEVNULL,
        )
        self._players = []
        self._noise = None
        try:
            wait_until(self._answers, "PulseAudio to start", 30)
            self.pactl("set-default-sink", "speakers")
            self.plug_in()
            self.set_noise(noise_db)
        except BaseException:
            self.close()
            raise

    def _answers(self):
        with suppress(subprocess.CalledProcessError):
            return "room" in self.pactl("list", "short", "sinks")

    def pactl(self, *arguments):
        command = ["pactl", *map(str, arguments)]
        return _output(command, self.env)

    def plug_in(self, name="mic", title="Test microphone"):
        properties = f"source_properties=\"device.description='{title}'\""
        self.pactl("load-module", "module-remap-source", "master=room.monitor", f"source_name={name}", properties)
        self.pactl("set-default-source", name)

    def unplug(self):
        self.pactl("unload-module", "module-remap-source")

    def mute(self, muted=True):
        self.pactl("set-source-mute", "mic", int(muted))

    def freeze(self, frozen=True):
        """The whole sound server hangs: callbacks stop, and closing a stream blocks."""
        self._server.send_signal(signal.SIGSTOP if frozen else signal.SIGCONT)

    def hear_speakers(self, latency_ms=30):
        options = ["source=speakers.monitor", "sink=room", f"latency_msec={latency_ms}", "adjust_time=0"]
        self.pactl("load-module", "module-loopback", *options)

    def set_noise(self, noise_db):
        """Steady hiss from now on, or none."""
        before, self._noise = self._noise, None
        if noise_db is not None:
            hiss = np.random.default_rng(0).standard_normal(5 * RATE) * 10 ** (noise_db / 20)
            self._noise = self._play(hiss, latency_ms=500, forever=True)
            wait_until(lambda: f'"{self._noise.pid}"' in self.pactl("list", "sink-inputs"), "the noise to start")
        if before:
            _stop(before)

    def play(self, audio, wait=True):
        """16 kHz samples, mono or frames by 2. Without `wait`, returns the playing process."""
        player = self._play(audio, latency_ms=100)
        if wait:
            player.wait(PATIENCE_S)
        return player

    def say(self, text, voice="woman", wait=False):
        """Such as `oh oh pink`, from the recorded words. To the program it starts no earlier than now."""
        return self.play(np.concatenate([silence(BLOCK_S), say(text, voice)]), wait)

    def _play(self, audio, latency_ms, forever=False):
        audio = soxr.resample(np.asarray(audio, np.float32), RATE, ROOM_RATE)
        data = (np.column_stack([audio, audio]) if audio.ndim == 1 else audio).tobytes()
        options = [f"--rate={ROOM_RATE}", "--channels=2", "--format=float32le", f"--latency-msec={latency_ms}"]
        player = subprocess.Popen(
            ["pacat", "-d", "room", *options],
            stdin=subprocess.PIPE,
            env=os.environ | self.env,
            stderr=subprocess.DEVNULL,
        )

        def feed():
            with suppress(OSError), player.stdin as pipe:
                pipe.write(data)
                while forever:
                    pipe.write(data)

        threading.Thread(target=feed, daemon=True).start()
        self._players = [*(other for other in self._players if other.poll() is None), player]
        return player

    def close(self):
        for process in (*self._players, self._server):
            _stop(process)


def without_portaudio(folder):
    """Environment in which `import sounddevice` fails as it does on a Linux without libportaudio2."""
    folder = Path(folder) / "no-portaudio"
    folder.mkdir(exist_ok=True)
    (folder / "sounddevice.py").write_text("raise OSError('PortAudio library not found')\n")
    return {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}


class Game:
    """`dodelido ARGUMENTS --log ...`, running. `events` is the log so far; `seen_at` is a perf_counter.

    With no arguments it has no log either, as after a double click.
    """

    def __init__(self, program, arguments, folder, env):
        self._log = Path(folder) / "log.jsonl"
        self._stderr = Path(folder) / "stderr.txt"
        self._log.write_text("")
        self._read_to = self._taken = 0
        self._events = []
        command = [*program.command, *map(str, arguments), *(["--log", self._log] if arguments else [])]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        with self._stderr.open("w") as stderr:
            # Through a pipe, since Wine's Python cannot use a file as a standard handle.
            self._copier = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=stderr)
        with self._copier.stdin as pipe:
            env = os.environ | env | program.env
            self.process = subprocess.Popen(command, env=env, start_new_session=True, stderr=pipe, **streams)

    @property
    def events(self):
        with self._log.open("rb") as log:
            log.seek(self._read_to)
            for line in log:
                if line.endswith(b"\n"):
                    self._read_to += len(line)
                    self._events.append(json.loads(line) | {"seen_at": time.perf_counter()})
        return self._events

    @property
    def stderr(self):
        if self.process.poll() is not None:
            with suppress(subprocess.TimeoutExpired):  # Wine's services keep the pipe open
                self._copier.wait(1)
        return self._stderr.read_text()

    def next(self, *kinds, timeout_s=PATIENCE_S):
        """The log's next event of one of these kinds, passing over others. None once the program has exited."""

        def look():
            exited = self.process.poll() is not None
            for event in self.events[self._taken :]:
                self._taken += 1
                if not kinds or event["event"] in kinds:
                    return [event]
            return [None] if exited else None

        return wait_until(look, lambda: f"{kinds} after {self.events[-4:]}; stderr: {self.stderr}", timeout_s)[0]

    def wait(self, timeout_s=PATIENCE_S):
        """The exit status."""
        return self.process.wait(timeout_s)

    def interrupt(self):
        """Ctrl-C, which a terminal sends to the whole process group."""
        os.killpg(self.process.pid, signal.SIGINT)

    def close(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        _stop(self._copier)


def right_call(card, edition=EXTREME):
    """For a `card` event, such as `oh pink`; None where it is to be slapped."""
    call = correct_call(parse_table(", ".join(card["table"]), edition), edition)
    return None if call is None else " ".join(["oh"] * call.ohs + [call.word])


class Rig:
    """A Screen and a Room, and the games started in them. Use it in a `with`."""

    def __init__(self, folder, env=None, noise_db=ROOM_NOISE_DB, size=(1280, 720)):
        self._folder = Path(folder)
        self._games = []
        self._used_wine = False
        self.room = Room(folder, noise_db)
        self.screen = Screen(size)
        self.env = self.room.env | self.screen.env | (env or {})
        self.say, self.press = self.room.say, self.screen.press

    def start(self, *arguments, portaudio=True, program=CLONE):
        folder = self._folder / f"game-{len(self._games)}"
        folder.mkdir()
        self._used_wine |= program.under_wine
        env = self.env | ({} if portaudio else without_portaudio(folder))
        self._games.append(Game(program, arguments, folder, env))
        return self._games[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._used_wine:
            wine.stop()
        for part in (*self._games, self.screen, self.room):
            part.close()
