#!/usr/bin/python3
"""Evolves both robots, and films their replays as lattice.gif and snake.gif beside this script.

Usage: make.py BUILD_FOLDER
Needs Debian's chromium, chromium-driver, python3-selenium and python3-pil.
"""

import base64
import io
import pathlib
import subprocess
import sys

from PIL import Image

HERE = pathlib.Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent / "tests" / "report"))
import browser as chromium

SIZE = (420, 240)
MILLISECONDS_PER_FRAME = 80
# A longer replay is filmed from part of the way through.
MOST_FRAMES = 130
# The transparent colour's number, after those of the palette.
CLEAR = 63

# Of the worlds that were won and suit the picture's shape, the one with most wall.
LATTICE_SCENE = """
    const rating = ({passed, world: {columns, rows, walls}}) =>
        passed && columns > 1.2 * rows && columns < 2.4 * rows
            ? walls.reduce((sum, run) => sum + run[2], 0) / (columns * rows) : 0;
    const ratings = player.scenes.map(rating);
    player.open(ratings.indexOf(Math.max(...ratings)));
    latticeColours.outside = latticeColours.wall;
"""

# A camera that stands still keeps the file small.
SNAKE_SCENE = """
    player.open(player.scenes.findIndex(scene => scene.name === 'bump'));
    player.view.setCamera('Whole course');
    Object.assign(player.view, {yaw: -2.05, pitch: 0.55});
    player.view.camera = () => ({...player.view, target: [4.15, 0, 0.1], distance: 4.5});
"""


def film(browser, page, scene, time_per_frame, path):
    def script(text):
        return browser.execute_script(
            "const {player} = document.querySelector('[data-widget]');" + text)

    def frame(time):
        url = script(f"player.time = {time}; player.draw(); return player.canvas.toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB")

    chromium.show(browser, page)
    script(f"player.canvas.style = 'width: {SIZE[0]}px; height: {SIZE[1]}px';" + scene)
    duration = script("return player.duration")
    count = min(MOST_FRAMES, int(duration / time_per_frame))
    frames = [frame(duration - time_per_frame * index) for index in range(count, -1, -1)]
    # With one palette and no dithering, each frame stores only what has moved.
    sheet = Image.new("RGB", (SIZE[0], SIZE[1] * len(frames[::10])))
    for index, picture in enumerate(frames[::10]):
        sheet.paste(picture, (0, index * SIZE[1]))
    palette = sheet.quantize(CLEAR, Image.Quantize.MAXCOVERAGE, kmeans=4)
    frames = [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in frames]
    stills = [frames[0]]
    for before, after in zip(frames, frames[1:]):
        pixels = zip(before.tobytes(), after.tobytes())
        changes = bytes(CLEAR if old == new else new for old, new in pixels)
        stills.append(after.copy())
        stills[-1].frombytes(changes)
    stills[0].save(path, save_all=True, append_images=stills[1:], loop=0, transparency=CLEAR,
                   disposal=1, optimize=False, duration=[MILLISECONDS_PER_FRAME] * count + [1200])
    print(f"{path.name}: {script('return player.verdict.textContent')}")


def main(build):
    runs = build / "readme-runs"

    def run(program, *arguments):
        subprocess.run([build / program, *arguments], check=True, stdout=subprocess.DEVNULL)

    run("evocase-lattice", "evolve", "--setup", "R2", "--keep-connected", "--out", runs / "lattice",
        "--resume")
    run("evocase-lattice", "play", "--programs", runs / "lattice/champion.txt", "--keep-connected",
        "--worlds", runs / "lattice/held-out.csv", "--replay", runs / "lattice.html")
    run("evocase-snake", "evolve", "--strategy", "best", "--out", runs / "snake", "--resume")
    with chromium.start() as browser:
        film(browser, runs / "lattice.html", LATTICE_SCENE, 1 / 8, HERE / "lattice.gif")
        film(browser, runs / "snake/report.html", SNAKE_SCENE, 0.1, HERE / "snake.gif")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(pathlib.Path(sys.argv[1]).resolve())
