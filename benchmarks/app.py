"""What a user of the app waits for, in headless Chromium, beside the same `score` command."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from common import PAPER_WORKS, arguments, command, repeated_paintings, timed
from playwright.sync_api import Page

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from helpers.browser import chromium

SECONDS_TO_CHOOSE = 3
# Playwright's own waits look only twice a second.
UNTIL_SHOWN = """async selector => {
    while (!document.querySelector(selector)) {
        if (document.querySelector("[role=alert]")) throw new Error(document.querySelector("[role=alert]").innerText);
        await new Promise(next => setTimeout(next, 10));
    }
}"""


def walk(page: Page, source: Path) -> dict[str, float]:
    """From the start of the app to the explorer's first cards."""
    seconds, started = {}, time.perf_counter()
    launch = [sys.executable, "-m", "avantgarde", "app", "--no-browser"]
    with subprocess.Popen(launch, cwd=source.parent, stdout=subprocess.PIPE, text=True) as app:
        address = app.stdout.readline().strip()
        try:
            page.goto(address)
            page.evaluate(UNTIL_SHOWN, ".panel")
            seconds["start to first page"] = time.perf_counter() - started

            def press(name: str, until: str) -> float:
                button = page.get_by_role("button", name=name, exact=True)
                button.wait_for()
                return timed(lambda: (button.dispatch_event("click"), page.evaluate(UNTIL_SHOWN, until)))[0]

            page.get_by_role("button", name="Choose a catalogue…").click()
            time.sleep(SECONDS_TO_CHOOSE)
            seconds["source to preview"] = press(source.name, ".samples img")
            page.get_by_text("More settings").click()
            page.get_by_role("checkbox", name="Score copies separately").check()
            time.sleep(SECONDS_TO_CHOOSE)
            seconds["score to finished run"] = press("Score", "a[href*='screen=analyse']")
            seconds["run to explorer"] = timed(lambda: page.evaluate(UNTIL_SHOWN, ".card"))[0]
        finally:
            page.request.post(f"{address}quit")
    return seconds


def main() -> None:
    options, columns = arguments(__doc__, works=[300, 5000, PAPER_WORKS]), {}
    with chromium() as browser:
        for works in options.works:
            with TemporaryDirectory() as name:
                repeated_paintings(options.data, works).to_csv(source := Path(name) / "works.csv", index=False)
                scoring = "score", source, "--keep-copies", "-o"
                # The first fills the cache of pictures.
                command(*scoring, Path(name) / "first")
                columns[works] = walk(browser.new_page(), source)
                columns[works]["the score command"] = command(*scoring, Path(name) / "second")[0]
    print(pd.DataFrame(columns).round(2).to_string())


if __name__ == "__main__":
    main()
