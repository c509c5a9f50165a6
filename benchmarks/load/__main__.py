"""Load tests of the sample shop. Prints Markdown, writes reports/load/, and exits 1 where a check fails."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.load import scenarios
from benchmarks.load.scenarios import EMBEDDED, HERE, SHARED, TOOLS, Lab, Run
from supervisor.settings import Settings
from tests.support.servers import FOREIGN_SETTINGS, KEPT_SETTINGS

SCENARIOS = ("embedded", "redis", "arrivals", "overload", "isolation", "hanging")
MOST_USERS = 990  # the sample shop has 1,000 customers
MOST_RATE = 200


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make load ARGS=", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=SCENARIOS)
    parser.add_argument("--seconds", type=int, default=12, help="of each mix; the other scenarios scale with it")
    parser.add_argument("--users", type=int, default=32, help="in the mix")
    parser.add_argument("--rates", nargs="+", type=int, default=[20, 40, 80], help="new conversations a second")
    parser.add_argument("--crowd", type=int, default=300, help="users in the overload")
    parser.add_argument("--set", nargs="+", default=[], metavar="NAME=VALUE", help="settings, as in max_turns=100")
    parser.add_argument("--host", help="run only the mix, on this server of the sample shop. It changes its data")
    parser.add_argument("--out", type=Path, default=Path("reports/load"))
    given = parser.parse_args()
    if not (0 < given.users <= MOST_USERS and 0 < given.crowd <= MOST_USERS and 0 < given.seconds <= 600):
        parser.error(f"--users and --crowd go from 1 to {MOST_USERS}, and --seconds from 1 to 600")
    if not all(0 < rate <= MOST_RATE for rate in given.rates):
        parser.error(f"--rates go from 1 to {MOST_RATE}")
    if any("=" not in pair or pair.partition("=")[0] not in Settings.model_fields for pair in given.set):
        parser.error("--set takes a setting's name in lower case and its value, as in max_turns=100")
    given.secret = os.environ.get("SUPERVISOR_JWT_SECRET")
    if given.host and not (given.secret and given.host.startswith(("http://", "https://"))):
        parser.error("--host needs a URL, and that server's SUPERVISOR_JWT_SECRET in the environment")
    return given


def runs(lab: Lab, given: argparse.Namespace) -> Iterator[Run]:
    if given.host:
        yield scenarios.mix_on(lab, given.host, given.secret, given.users, given.seconds)
        return
    for name, backend in (("embedded", EMBEDDED), ("redis", SHARED)):
        for workers in (1, 2) if name in given.only else ():
            yield scenarios.mix(lab, backend, workers, given.users, given.seconds)
    if "arrivals" in given.only:
        yield scenarios.arrivals(lab, sorted(set(given.rates)), given.seconds)
    if "overload" in given.only:
        yield scenarios.overload(lab, given.crowd, given.seconds)
    if "isolation" in given.only:
        yield scenarios.isolation(lab, given.seconds)
    if "hanging" in given.only:
        yield scenarios.hanging(lab, given.seconds)


def main() -> int:
    given = options()
    # No load may reach a real store or model that the shell points at.
    for name in [name for name in os.environ if name.startswith(FOREIGN_SETTINGS) and name not in KEPT_SETTINGS]:
        del os.environ[name]
    os.environ["NO_PROXY"] = "127.0.0.1,localhost"
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    given.out.mkdir(parents=True, exist_ok=True)
    (problems := given.out / "server-problems.log").write_text("")
    done = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="supervisor-load-")))
        for run in runs(Lab(folder, stack, problems, dict(pair.split("=", 1) for pair in given.set)), given):
            print(f"Done: {run['title']}", file=sys.stderr)
            done.append(run)
    about = f"{os.cpu_count()} cores, shared with the load generator."
    about += f" Settings: {', '.join(given.set)}." if given.set else ""
    (samples := given.out / "samples.json").write_text(json.dumps({"about": about, "runs": done}))
    return subprocess.run([TOOLS / "python", HERE / "report.py", samples]).returncode


if __name__ == "__main__":
    sys.exit(main())
