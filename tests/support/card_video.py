"""Imitation video of a hand that shows cards to a camera, with tilt, glare, tremor and blur, made from any card scans.

Chromium's fake camera plays a Y4M file round and round, and reads each frame from the disk when it is due. `film`
writes a whole performance beforehand. A `Hand` rewrites a short file while it plays, so a test can choose each card.
"""

import time
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

SIZE = (640, 480)
RATE = 10  # frames a second
SKIN = (205, 160, 130)
HEADER = f"YUV4MPEG2 W{SIZE[0]} H{SIZE[1]} F{RATE}:1 Ip A1:1 C420jpeg\n".encode()
MARK = b"FRAME\n"
BLANK_MINUTES = 10
# For `page.evaluate`, with the frames' address and the cards to expect. What the camera tells is collected in `told`.
WATCH = """async ([url, among]) => {
    const { CardCamera } = await import("/static/photos/camera.js");
    const video = document.body.appendChild(document.createElement("video"));
    window.told = [];
    window.camera = new CardCamera({
        video, url,
        fields: () => ({ among }),
        onCard: ({ card }) => told.push({ card: card.id, at: Date.now() }),
        onUnsure: ({ candidates }) => told.push({ card: null, candidates: candidates.length }),
        onStatus: ({ state }) => { window.state = state; },
    });
    await camera.start();
}"""


def camera_arguments(file):
    """Chromium's flags for a camera that shows this file, and that every page may use."""
    fakes = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    return [*fakes, f"--use-file-for-fake-video-capture={file}"]


class Studio:
    """Draws RGB frames. A face is a Pillow image or the path of a scan."""

    def __init__(self, seed=0):
        self.rng = rng = np.random.default_rng(seed)
        walls = rng.uniform(70, 170, (3, 4, 1)) + rng.uniform(-20, 20, (3, 4, 3))
        room = cv2.resize(walls, SIZE, interpolation=cv2.INTER_CUBIC).clip(0, 255).astype(np.uint8)
        for _ in range(14):
            corner = rng.uniform(0, SIZE)
            box = np.array([corner, corner + rng.uniform(15, 150, 2)], int)
            cv2.rectangle(room, box[0], box[1], (rng.uniform(30, 200) + rng.uniform(-25, 25, 3)).tolist(), -1)
        self.room = cv2.GaussianBlur(room, (0, 0), 2)
        self.grains = [rng.normal(0, 3, room.shape).astype(np.int8) for _ in range(3)]

    def empty(self, seconds):
        return [self.grainy(self.room) for _ in range(round(seconds * RATE))]

    def pick_up(self, face, glare=None):
        return Held(self, face, glare)

    def grainy(self, frame):
        return cv2.add(frame, self.grains[self.rng.integers(len(self.grains))], dtype=cv2.CV_8U)


class Held:
    """One card in the hand. Its methods give the frames of one movement."""

    def __init__(self, studio, face, glare):
        self.studio, rng = studio, studio.rng
        face = Image.open(face) if isinstance(face, str | Path) else face
        ink = np.asarray(face.convert("RGB").resize((300, 420), Image.Resampling.BOX), np.float32) / 255
        ink = ink ** rng.uniform(0.8, 1.2) * rng.uniform(0.7, 0.95) * rng.uniform(0.92, 1.08, 3) * 255 + 12
        shine = np.zeros(ink.shape[:2], np.float32)
        spot = (rng.uniform(0, (300, 420)).tolist(), rng.uniform((60, 25), (260, 70)).tolist(), rng.uniform(0, 180))
        cv2.ellipse(shine, spot, rng.uniform(0.3, 1.0) if glare is None else glare, -1)
        shine = cv2.GaussianBlur(shine, (0, 0), 10).clip(0, 1)[..., None]
        card = (ink * (1 - shine) + 255 * shine).clip(0, 255).astype(np.uint8)
        # The hand is drawn with the card: a palm behind it, and a thumb over a lower corner.
        self.sprite = np.zeros((720, 500, 4), np.uint8)
        side = int(rng.choice([-1, 1]))
        cv2.ellipse(self.sprite, ((250 + 90 * side, 520), (230, 400), -15 * side), (*SKIN, 255), -1)
        self.sprite[:420, 100:400] = np.dstack([card, np.full(card.shape[:2], 255, np.uint8)])
        thumb = ((250 + side * rng.uniform(70, 120), rng.uniform(400, 430)), (56, 140), -25 * side)
        cv2.ellipse(self.sprite, thumb, (*SKIN, 255), -1, cv2.LINE_AA)
        tilt = cv2.Rodrigues(np.radians([*rng.normal(0, 11, 2).clip(-25, 25), rng.normal(0, 6)]))[0]
        corners = np.array([[-150, -210, 0], [150, -210, 0], [150, 210, 0], [-150, 210, 0]]) @ tilt.T
        corners = corners[:, :2] / (1 + corners[:, 2:] / 1100) * rng.uniform(0.55, 0.8) * SIZE[1] / 420
        self.corners = corners + np.divide(SIZE, 2) + rng.uniform((-70, -20), (70, 20))
        self.way_out = np.array([side * rng.uniform(0, 300), 1.1 * SIZE[1]])
        self.softness = rng.uniform(0.5, 1.3)

    def come(self, seconds=0.3):
        return self._along([self.way_out * share**2 for share in np.linspace(1, 0, round(seconds * RATE) + 2)[:-1]])

    def hold(self, seconds=1.0):
        return [self._frame(self.studio.rng.normal(0, 0.7, 2)) for _ in range(round(seconds * RATE))]

    def shake(self, seconds=0.5):
        """About the picture and partly out of it, too fast to be read."""
        return self._along([np.zeros(2), *self.studio.rng.uniform(-130, 130, (round(seconds * RATE), 2))])

    def go(self, seconds=0.2):
        return self._along([self.way_out * share**2 for share in np.linspace(0, 1, round(seconds * RATE) + 2)[:-1]])

    def _along(self, path):
        return [self._frame(shift, (shift - before) / 6) for before, shift in pairwise(path)]

    def _frame(self, shift, smear=(0, 0)):
        on_sprite = np.array([[100, 0], [400, 0], [400, 420], [100, 420]], np.float32)
        view = cv2.getPerspectiveTransform(on_sprite, (self.corners + shift).astype(np.float32))
        seen = cv2.warpPerspective(self.sprite, view, SIZE)
        seen = cv2.blur(seen, tuple(int(abs(length)) + 1 for length in smear))
        behind = cv2.multiply(self.studio.room, cv2.merge([255 - seen[..., 3]] * 3), scale=1 / 255)
        frame = cv2.add(behind, cv2.cvtColor(seen, cv2.COLOR_RGBA2RGB))
        return self.studio.grainy(cv2.GaussianBlur(frame, (0, 0), self.softness))


def performance(faces, seed=0, hold=1.0, gap=0.4):
    """The frames in which each face is brought up, held and taken away. Every fifth is shaken, and held again."""
    studio = Studio(seed)
    yield from studio.empty(2)
    for number, face in enumerate(faces):
        card = studio.pick_up(face)
        yield from card.come() + card.hold(hold)
        if number % 5 == 2:
            yield from card.shake() + card.hold(0.6)
        yield from card.go() + studio.empty(gap)


def film(file, frames):
    """Write the frames, and then blank ones that take no room, so that it does not start again. Gives its seconds."""
    with Path(file).open("wb") as video:
        video.write(HEADER)
        count = sum(bool(video.write(_encoded(frame))) for frame in frames)
        for _ in range(BLANK_MINUTES * 60 * RATE):
            video.write(MARK)
            video.seek(SIZE[0] * SIZE[1] * 3 // 2, 1)
        video.truncate()
    return count / RATE


class Hand:
    """Shows cards to a fake camera that is playing `file`. Make it before the page starts its camera."""

    LOOP = 4  # frames

    def __init__(self, file, seed=0):
        self.file, self.studio, self.card = Path(file), Studio(seed), None
        self.file.write_bytes(HEADER)
        self._loop(self.studio.empty(self.LOOP / RATE))

    def show(self, face, glare=None):
        """Returns at the moment when the card comes to rest, and goes on holding it."""
        self.take_away()
        self.card = self.studio.pick_up(face, glare)
        self._play(self.card.come(), self.card.hold(self.LOOP / RATE))

    def shake(self):
        self._play(self.card.shake(), self.card.hold(self.LOOP / RATE))

    def take_away(self, seconds=0.8):
        if self.card:
            self._play(self.card.go(), self.studio.empty(self.LOOP / RATE))
            time.sleep(seconds)
        self.card = None

    def _play(self, movement, rest):
        for frame in movement:
            self._loop([frame] * self.LOOP)
            time.sleep(1 / RATE)
        self._loop(rest)

    def _loop(self, frames):
        with self.file.open("r+b") as video:
            video.seek(len(HEADER))
            video.write(b"".join(map(_encoded, frames)))


def _encoded(frame):
    return MARK + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes()
