"""Measures the build and the downloads beside a release's. `./dev weigh` runs this.

Both commits are built here from nothing, which takes up to an hour on two cores.
The figures are of the last commit, not of changes since.
"""

import gzip
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

RELEASE, WEB_FEATURES, WORK = sys.argv[1], sys.argv[2], Path(sys.argv[3]).resolve()
CHECKOUT = Path(__file__).resolve().parent.parent
WEB = "wasm32-unknown-unknown"
# Each copy builds into its own folder.
os.environ.pop("CARGO_TARGET_DIR", None)
# The tools are only used, not measured, and optimising them would take longer than running them.
RUN_TOOL = ["cargo", "run", "--locked", "--config", 'profile.dev.package."*".opt-level=0', "--package"]


def run(folder, *command, **variables):
    subprocess.run(command, cwd=folder, check=True, stdout=sys.stderr, env=os.environ | variables)


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def copy_of(commit):
    folder = WORK / commit
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    files = subprocess.run(["git", "archive", commit], cwd=CHECKOUT, check=True, capture_output=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=files.stdout, check=True)
    run(folder, "cargo", "fetch", "--locked")
    return folder


def clean_builds(*folders):
    """The CPU seconds of each. They run side by side, since a shared machine's speed drifts by more than they differ."""
    jobs = max(1, os.cpu_count() // len(folders))
    command = ["cargo", "build", "--locked", "--release", "--example", "hello", f"--jobs={jobs}"]
    builds = [subprocess.Popen(command, cwd=folder, stdout=sys.stderr) for folder in folders]
    seconds = []
    for build in builds:
        _, status, usage = os.wait4(build.pid, 0)
        if status != 0:
            sys.exit("a clean build failed")
        seconds.append(round(usage.ru_utime + usage.ru_stime))
    return seconds


def hello_binary(folder):
    """The program as `proscenium bundle` builds it, in a commit that has that command."""
    profile = "ship" if "[profile.ship]" in (folder / "Cargo.toml").read_text() else "release"
    run(folder, "cargo", "build", "--locked", "--profile", profile, "--example", "hello", PROSCENIUM_BUNDLE="1")
    program = folder / f"target/{profile}/examples/hello"
    # `ship` must strip by itself, or players would get more than is measured here.
    if profile != "ship":
        run(folder, "strip", program)
    return program.stat().st_size


def tower_wasm(folder):
    """The program as that commit's `./dev web` serves it."""
    run(folder, "cargo", "build", "--locked", "--target", WEB, "--profile", "web",
        "--features", WEB_FEATURES, "--example", "tower")
    run(folder, *RUN_TOOL, "proscenium-web", "--",
        f"target/{WEB}/web/examples/tower.wasm", "assets/tower", "--out", "site")
    (program,) = (folder / "site").glob("*.wasm")
    return len(gzip.compress(program.read_bytes()))


def new_game(folder):
    """The CPU seconds of a new game's first run, and the median seconds from changing a line to its first frame."""
    game = WORK / "game"
    shutil.rmtree(game, ignore_errors=True)
    run(folder, *RUN_TOOL, "proscenium-cli", "--", "new", game, "--path", folder)
    source = game / "src/main.rs"
    first_frame = source.read_text().replace(".run()", ".headless(true).frames(Some(1)).run()", 1)
    source.write_text(first_frame)
    before = cpu_seconds()
    run(game, "cargo", "run")
    first_run = cpu_seconds() - before

    times = []
    for edit in range(5):
        source.write_text(first_frame.replace("SPEED: f32 = ", f"SPEED: f32 = {edit}.0 + ", 1))
        start = time.monotonic()
        run(game, "cargo", "run")
        times.append(time.monotonic() - start)
    return {"first_run_cpu_seconds": round(first_run), "edit_to_run_seconds": round(statistics.median(times), 1)}


def compare(key, unit, before, now):
    print(f"{key}: {now:,} {unit}, against {before:,}", flush=True)
    return {key: round(now / before, 2)}


old, new = copy_of(RELEASE), copy_of("HEAD")
figures = compare("clean_build", "CPU seconds", *clean_builds(old, new))
figures |= compare("hello_binary", "bytes", hello_binary(old), hello_binary(new))
figures |= compare("tower_wasm", "bytes", tower_wasm(old), tower_wasm(new))
figures |= new_game(new)
print(json.dumps(figures))
