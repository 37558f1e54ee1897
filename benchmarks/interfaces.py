#!/usr/bin/env python3
"""Times each command on a usual input and on one ten times as large. Needs Linux."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

import measure
from mock_bodies import HEADERS, NEXT_CALL, conversation

PROGRAM = measure.binary()
SCREENSHOT_BYTES = 150_000
WRONG_HALT_TEXT = [
    sys.executable,
    str(measure.REPOSITORY / "harness/tests/e2e/run/fetcher.py"),
    "halt=Skipped.",
]
VISIT = {"calls": [{"navigate": {"url": "{{site}}/next"}}], "page_saw": ["open next"]}
WRONGLY_HALTED = {
    "calls": [
        {"navigate": {"url": "{{dead}}/nowhere"}, "expect": "error"},
        {"navigate": {"url": "{{site}}/later"}, "expect": "halted"},
    ]
}


def timed(*command: str | Path, status: int = 0) -> float:
    began = time.perf_counter()
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    if ended.returncode != status:
        sys.exit(f"{command} exited with {ended.returncode}:\n{ended.stdout}{ended.stderr}")
    return time.perf_counter() - began


def case_file(turns: list[object], rows: int = 1, rule: str = "batch.order") -> str:
    each: dict[str, object] = {f"row{number}": {} for number in range(rows)}
    case = {"title": "Timed", "rules": [rule], "page": "shop", "each": each, "turns": turns}
    Path("case.yaml").write_text(json.dumps(case, indent=1))
    return "case.yaml"


def report_of(name: str, cases: int, turn: object) -> tuple[Path, float]:
    """Plays the cases the first time that they are asked for."""
    report = Path(f"{name}-{cases}.json")
    if not report.exists():
        timed(PROGRAM, "run", "--reference", "--cases", case_file([turn], cases), "--json", report)
    return report, json.loads(report.read_text())["seconds"]


def screenshots(count: int) -> Path:
    return report_of("screenshots", count // 5, {"calls": [{"screenshot": {}}] * 5})[0]


def request_file(turns: int) -> str:
    Path("request.json").write_bytes(conversation(turns, SCREENSHOT_BYTES))
    return "request.json"


@contextmanager
def listening(*arguments: str) -> Iterator[str]:
    with subprocess.Popen(
        [PROGRAM, *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        assert server.stdout
        try:
            yield next(word for word in server.stdout.readline().split() if "://" in word)
        finally:
            server.terminate()


def converse(url: str, turns: int) -> float:
    """A thread with a screenshot in each turn."""
    body = json.loads(conversation(1, SCREENSHOT_BYTES))
    task, _, answer = body["messages"]
    body |= {"messages": [task], "thread": {"type": "create"}}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    began = time.perf_counter()
    for _ in range(turns):
        request = urllib.request.Request(f"{url}/v1/messages", json.dumps(body).encode(), HEADERS)
        reply = json.load(direct.open(request))
        answer["content"][0]["tool_use_id"] = reply["content"][0]["id"]
        thread = {"type": "continue", "previous_message_id": reply["id"]}
        body |= {"messages": [answer], "thread": thread}
        body.pop("tools", None)
    return time.perf_counter() - began


def serve(turns: int, recorded: bool = False) -> float:
    Path("script.json").write_text(json.dumps({"turns": [{"content": [NEXT_CALL]}] * turns}))
    with listening("serve", "--script", "script.json") as mock:
        if not recorded:
            return converse(mock, turns)
        with listening("record", "--upstream", mock, "--out", "log.jsonl", "--force") as proxy:
            return converse(proxy, turns)


def shrink(turns: int) -> float:
    half: list[object] = [VISIT] * (turns // 2)
    case = case_file([*half, WRONGLY_HALTED, *half], rule="batch.halt-result")
    return timed(PROGRAM, "shrink", case, "--force", "--", *WRONG_HALT_TEXT)


def agent(cases: int) -> float:
    subprocess.run(
        [measure.REPOSITORY / "scripts/install-tools", "claude-code-2.1.358"], check=True
    )
    cli = measure.REPOSITORY / ".cache/claude-code-2.1.358/node_modules/.bin/claude"
    click = {"calls": [{"left_click": {"target": {"element": "Buy now"}}, "hook": "deny"}]}
    return timed(PROGRAM, "agent", "--cases", case_file([click], cases, "gate.deny"), "--", cli)


def computer(cases: int) -> float:
    click = {"calls": [{"click": "Pad"}], "page_saw": ["click Pad"]}
    each: dict[str, object] = {f"row{number}": {} for number in range(cases)}
    case = {"title": "Timed", "toolset": "computer", "rules": ["pointer.click"]}
    Path("desk.yaml").write_text(json.dumps({**case, "each": each, "turns": [click]}))
    return timed(PROGRAM, "run", "--reference", "--toolset=computer", "--cases=desk.yaml")


def failing(cases: int, *options: str, status: int = 0) -> float:
    """Every case breaks the same rule, in an executor that has no browser."""
    case = case_file([WRONGLY_HALTED], cases, "batch.halt-result")
    Path("baseline.json").write_text("")
    # This executor sends its whole history every turn, which would otherwise take most of the time.
    Path("short.toml").write_text("[target]\nturn_limit = 100\n")
    arguments = ["--config=short.toml", "--cases", case, "--baseline=baseline.json", *options]
    return timed(PROGRAM, "run", *arguments, "--", *WRONG_HALT_TEXT, status=status)


def merge(report: Path) -> float:
    return timed(PROGRAM, "merge", report, "--json", "all.json", "--html", "all.html")


def open_html(report: Path) -> float:
    """From the browser's start until the page is painted."""
    merge(report)
    browser = shutil.which("chromium-headless-shell") or "chromium"
    options = ["--headless", "--no-sandbox", "--disable-background-networking", "--screenshot"]
    return timed(browser, *options, "--user-data-dir=profile", Path("all.html").resolve().as_uri())


def command(*arguments: str) -> float:
    return timed(PROGRAM, *arguments)


# Each has a name, the unit and size of its usual input, and a way to time it.
TIMINGS: list[tuple[str, str, int, Callable[[int], float]]] = [
    ("run", "cases", 200, lambda n: report_of("cases", n, VISIT)[1]),
    (
        "run",
        "turns",
        20,
        lambda n: command("run", "--reference", "--cases", case_file([VISIT] * n)),
    ),
    ("computer", "cases", 200, computer),
    ("fix-list", "cases", 200, lambda n: failing(n, "--html=fixes.html", status=1)),
    ("accept-new", "cases", 200, lambda n: failing(n, "--accept-new")),
    ("list", "cases", 200, lambda n: command("list", "--cases", case_file([VISIT], n))),
    ("serve", "turns", 20, serve),
    ("record", "turns", 20, lambda n: serve(n, recorded=True)),
    ("lint", "turns", 20, lambda n: command("lint", request_file(n))),
    (
        "import",
        "turns",
        20,
        lambda n: command("import", request_file(n), "--out=o.yaml", "--force"),
    ),
    ("shrink", "turns", 20, shrink),
    (
        "explore",
        "cases",
        3,
        lambda n: command("explore", "--reference", "--time=600", f"--count={n}"),
    ),
    ("agent", "cases", 6, agent),
    ("merge", "cases", 200, lambda n: merge(report_of("cases", n, VISIT)[0])),
    ("merge", "screenshots", 50, lambda n: merge(screenshots(n))),
    ("html", "cases", 200, lambda n: open_html(report_of("cases", n, VISIT)[0])),
    ("html", "screenshots", 50, lambda n: open_html(screenshots(n))),
]


def best(timing: Callable[[int], float], size: int) -> float:
    """A short time is the least of three."""
    first = timing(size)
    return first if first > 2 else min(first, timing(size), timing(size))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these")
    names = parser.parse_args().names
    print("| Interface | Usual input | Seconds | Ten times that | Growth |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, unit, size, timing in TIMINGS:
            if name in names or not names:
                usual, large = best(timing, size), best(timing, size * 10)
                cells = f"{size} {unit} | {usual:.3g} | {large:.3g} | {large / usual:.1f}x"
                print(f"| `{name}` | {cells} |", flush=True)


main()
