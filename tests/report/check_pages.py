#!/usr/bin/python3
"""Makes every kind of page with the built programs, and uses it in headless Chromium.

Usage: check_pages.py BUILD_FOLDER [unittest arguments]
"""

import csv
import fcntl
import os
import pathlib
import pty
import re
import struct
import subprocess
import sys
import tempfile
import termios
import time
import unittest
import xml.etree.ElementTree as ElementTree

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

import browser as chromium

DATA = pathlib.Path(__file__).resolve().parent.parent / "data"
MARKUP = "<img src=x onerror=alert(1)>&\"'"
# Two gaits that climb the step.
GAITS = "amplitude,offset,phase_lag\n0.9123,0.0291,0.8533\n0.8223,0.0429,0.6449\n"
LATTICE_PLAY = ["evocase-lattice", "play", "--programs", DATA / "lattice/programs.txt",
                "--worlds", DATA / "lattice/worlds.csv", "--paired"]


def run(program, *arguments, **streams):
    streams = streams or {"capture_output": True}
    result = subprocess.run([build / program, *arguments], cwd=work, text=True, timeout=120,
                            **streams)
    assert result.returncode == 0, result.stderr
    return result


def on_terminal(*command):
    """What a command writes to a terminal of 80 by 24, which must fit the terminal's buffer."""
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    run(*command, stdout=terminal, stderr=terminal, env={"TERM": "xterm"})
    os.write(terminal, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(screen, 1 << 16)
    os.close(screen)
    os.close(terminal)
    return shown[:-1].decode()


def setUpModule():
    global work, browser
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    work = pathlib.Path(folder.name)
    browser = chromium.start()
    unittest.addModuleCleanup(browser.quit)


class Pages(unittest.TestCase):
    def tearDown(self):
        self.assertEqual(browser.get_log("browser"), [], "the console is not empty")

    def find(self, selector):
        return browser.find_elements("css selector", selector)

    def click(self, text):
        browser.find_element("xpath", f"//button[contains(., '{text}')]").click()

    def player(self, script):
        chromium.settle(browser)
        return browser.execute_script(
            "const {player} = document.querySelector('[data-widget]');" + script)

    def picture(self):
        return self.player("return player.canvas.toDataURL()")

    def assert_redraws(self, action):
        before = self.picture()
        action()
        self.assertTrue(self.picture() != before, "the picture stayed as it was")

    def open(self, path):
        chromium.show(browser, work / path)
        fetched = browser.execute_script("return performance.getEntriesByType('resource')")
        self.assertEqual(fetched, [])
        self.assertEqual(self.find("[src], link:not([href^='data:'])"), [])
        self.assertLess((work / path).stat().st_size, 4_000_000)

    def open_report(self, folder, figures):
        self.open(f"{folder}/report.html")
        files = sorted((work / folder / "figures").iterdir())
        links = self.find("figure a[href^='blob:']")
        self.assertEqual(sorted(link.get_attribute("download") for link in links),
                         [file.name for file in files])
        self.assertLessEqual(set(figures), {file.stem for file in files})
        for file in files:
            root = ElementTree.parse(file).getroot()
            self.assertEqual(root.tag, "{http://www.w3.org/2000/svg}svg")
        self.assertEqual(browser.execute_script("""
            return [...document.querySelectorAll('figure text')].filter(text => {
              const inner = text.getBoundingClientRect();
              const outer = text.closest('svg').getBoundingClientRect();
              return inner.left < outer.left || inner.right > outer.right ||
                     inner.top < outer.top || inner.bottom > outer.bottom;
            }).map(text => text.textContent)"""), [], "labels are cut off")

    def time_played(self, speed):
        """Plays three ticks of a clock of our own, and returns how far the replay got."""
        Select(self.find(".speed")[0]).select_by_value(speed)
        return self.player("""player.seek(0); player.play(true);
            for (const now of [0, 20, 40]) player.tick(now);
            player.play(false); return player.time""")

    def use_controls(self):
        play, scrub, stage = (self.find(name)[0] for name in (".play", ".scrub", ".stage"))
        Select(self.find(".speed")[0]).select_by_value("0.25")
        start = self.picture()
        play.click()
        time.sleep(0.3)
        self.assertEqual(play.text, "Pause")
        play.click()
        paused = self.picture()
        self.assertTrue(paused != start, "play did not move the picture")
        time.sleep(0.1)
        self.assertTrue(self.picture() == paused, "pause did not hold the picture")
        self.assert_redraws(lambda: scrub.send_keys(Keys.END))
        self.assert_redraws(lambda: scrub.send_keys(Keys.HOME))
        self.assert_redraws(lambda: stage.send_keys(Keys.RIGHT))
        self.assertAlmostEqual(self.time_played("4") / self.time_played("1"), 4)
        self.assert_redraws(self.find(".scenes button")[1].click)

    def test_lattice_run(self):
        run("evocase-lattice", "evolve", "--setup", "C1", "--generations", "12", "--out", "c1")
        self.open_report("c1", ["learning-curve", "size", "sampled-worlds", "outcomes"])
        self.use_controls()
        self.assertEqual(len(self.find(".listing")), 2)
        failure = self.find(".gallery button")[2]
        self.assert_redraws(failure.click)
        world = re.match(r"world \d+", failure.text)[0]
        self.assertIn(f"{world}: lost", self.find(".verdict")[0].text)
        self.assertLess(len(self.find(".strip")), 12)
        self.click("Show 12 generations")
        self.assertEqual(len(self.find(".strip")), 12)

    def test_a_resumed_run_has_the_same_report(self):
        evolve = ["evocase-lattice", "evolve", "--setup", "C3", "--generations"]
        run(*evolve, "6", "--out", "whole", "--threads", "1")
        run(*evolve, "3", "--out", "resumed")
        run(*evolve, "6", "--out", "resumed", "--resume")
        reports = {(work / name / "report.html").read_text() for name in ("whole", "resumed")}
        self.assertEqual(len(reports), 1)

    def test_lattice_study(self):
        run("evocase-lattice", "study", "--seeds", "2", "--generations", "3", "--out", "six")
        self.open_report("six", ["held-out", "held-out-at-the-end", "c4-and-r2"])
        self.assertIn("Kruskal-Wallis", self.find("main")[0].text)

    def test_lattice_replay_ends_where_the_table_says(self):
        table = run(*LATTICE_PLAY, "--replay", "lattice.html").stdout
        self.open("lattice.html")
        ends = self.player("""return player.scenes.map(({passed, frames, framesPerTurn}) =>
            [+passed, (frames.length - 1) / framesPerTurn,
             ...frames.at(-1).filter((_, i) => i % 3 < 2)])""")
        rows = [[int(cell) for cell in row[2:]] for row in list(csv.reader(table.splitlines()))[1:]]
        self.assertEqual(ends, rows[:48])
        self.assertTrue(self.player("""return player.scenes.every(({world, frames}) => frames.every(
            frame => world.broken.every((_, number) => {
              const [x, y] = moduleIn(frame, number);
              return x > 0 && x < world.columns && y > 0 && y < world.rows && !world.walls.some(
                  ([left, row, length]) => row === y && x >= left && x < left + length);
            })))"""), "a module stands in a wall")

    def test_snake_run(self):
        run("evocase-snake", "evolve", "--strategy", "S1", "--generations", "2", "--population", "8",
            "--out", "s1")
        self.open_report("s1", ["learning-curve", "fitness", "yaw-joints", "pitch-joints"])
        self.use_controls()
        self.assertEqual(len(self.find(".scenes button")), 6)
        stage = self.find(".stage")[0]
        self.assert_redraws(ActionChains(browser).drag_and_drop_by_offset(stage, 80, 20).perform)
        for button in ("long-z", "+", "Whole course", "From above"):
            self.assert_redraws(lambda: self.click(button))

    def test_snake_study_keeps_names_as_text(self):
        corridor = work / f"{MARKUP}.corridor"
        corridor.write_text("straight 3\n")
        run("evocase-snake", "study", "--strategies", "worst,sequence", "--seeds", "2",
            "--corridors", corridor.name, "--held-out", "bump", "--generations", "2",
            "--population", "4", "--out", "two")
        self.open_report("two", ["best-fitness-worst", "best-fitness-sequence", "solved"])
        self.assertIn(MARKUP, self.find(".scenes button")[0].text)
        self.assertIn(MARKUP, self.find("figure")[1].text)

    def test_snake_replay_shows_the_simulated_motion(self):
        (work / "gaits.csv").write_text(GAITS)
        table = run("evocase-snake", "play", "--gaits", "gaits.csv", "--corridor", "bump",
                    "--replay", "snake.html").stdout
        self.open("snake.html")
        row = next(csv.DictReader(table.splitlines()))
        start, end = self.player("""return [0, player.duration].map(time =>
            player.view.camera({}, player.view.motion.linksAt(time)).target)""")
        self.assertAlmostEqual(end[0] - start[0], float(row["dx"]), delta=0.001)
        self.assertAlmostEqual(end[1] - start[1], float(row["dy"]), delta=0.001)
        lowest = self.player("""let lowest = Infinity;
            for (let time = 0; time < player.duration; time += 0.1) {
              const links = player.view.motion.linksAt(time);
              for (const face of links.flatMap(link => facesOf(link, {}))) {
                lowest = Math.min(lowest, ...face.points.map(point => point[2]));
              }
            }
            return lowest""")
        self.assertAlmostEqual(lowest, 0, delta=0.02)

    def test_snake_on_an_open_floor(self):
        (work / "gaits.csv").write_text(GAITS)
        run("evocase-snake", "play", "--gaits", "gaits.csv", "--corridor", "open-floor",
            "--modules", "12", "--replay", "open.html")
        self.open("open.html")
        self.assert_redraws(lambda: self.find(".scrub")[0].send_keys(Keys.END))

    def test_own_problem(self):
        run("report_own_problem", "own")
        self.open_report("own", ["held-out", "training"])
        self.open("own/run.html")
        self.assertIn("Learning curve", self.find("figure")[0].text)


class Terminal(unittest.TestCase):
    EVOLVE = ["evocase-lattice", "evolve", "--setup", "R2", "--generations", "3", "--overwrite",
              "--out", "bar"]

    def test_a_terminal_gets_a_bar_that_fits_and_is_wiped(self):
        shown = on_terminal(*self.EVOLVE)
        bars = re.findall(r"\r(\[[#-]+\].*?)\x1b\[K", shown)
        self.assertIn("trials/s", bars[0])
        self.assertLess(max(map(len, bars)), 80)
        self.assertRegex(shown, r"\r\x1b\[KR2, seed 1(?s:.*)report\.html")

    def test_a_pipe_gets_plain_lines(self):
        result = run(*self.EVOLVE)
        self.assertIn("trials/s", result.stderr)
        self.assertNotIn("\x1b", result.stderr)

    def test_quiet_is_quiet(self):
        self.assertEqual(on_terminal(*self.EVOLVE, "--quiet"), "")

    def test_the_lattice_is_redrawn_in_place(self):
        (work / "climb.txt").write_text("(MoveSingle 0.25)")
        (work / "shaft.txt").write_text("####\n#..#\n#..#\n#01#\n####\n")
        shown = on_terminal("evocase-lattice", "play", "--programs", "climb.txt",
                            "--worlds", "shaft.txt", "--watch")
        first, second = shown.split("\x1b[4A")
        self.assertEqual((first.count("\n"), second.count("\n")), (5, 4))
        self.assertIn("won in 1 turn", second)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    build = pathlib.Path(sys.argv.pop(1)).resolve()
    unittest.main()
