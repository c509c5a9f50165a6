"""`serve --reload` with two workers, as real processes."""

import os
import signal

from tests.support.desk import Person, write_files
from tests.support.servers import Served, eventually


def test_saves_reach_every_worker_and_a_restarted_one_ignores_a_broken_save(folder):
    with Served(folder.root / "data", "--workspace", folder.root, "--workers", 2, "--reload") as server:
        server.http.headers["Connection"] = "close"
        admin = Person(server.http, "staff-1", ["admin"])

        def all_are(state, but=None):
            workers = [each for each in admin.get("/admin/workspace/workers").json()["workers"] if each["pid"] != but]
            return [each["state"] for each in workers] == [state] * 2 and workers

        def replies(message):
            return {Person(server.http, "ann").say(message)["reply"] for _ in range(6)}

        first = eventually(lambda: all_are("serving"), 120)
        write_files(folder.root, {"tools/sign.py": "def ("})
        assert "tools/sign.py:1: SyntaxError" in eventually(lambda: all_are("failed"), 120)[0]["problem"]
        os.kill(killed := first[0]["pid"], signal.SIGKILL)
        assert {each["version"] for each in eventually(lambda: all_are("failed", killed), 120)} == {first[0]["version"]}
        assert all("Open" in reply for reply in replies("Read the sign"))

        with server.http.stream(
            "GET", "/v1/admin/events", headers={"Authorization": f"Bearer {admin.token}"}
        ) as stream:
            lines = stream.iter_lines()
            assert next(lines) == "event: ready"
            type(folder)(folder.root).greet_with("Second.")
            (version,) = {each["version"] for each in eventually(lambda: all_are("serving", killed), 120)}
            eventually(lambda: not any(each["finishing"] for each in all_are("serving", killed)))
            replies("Hello")
            assert "event: conversation" in lines
        assert version != first[0]["version"] and all(reply.startswith("Second.") for reply in replies("Hello"))
