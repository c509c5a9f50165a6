"""Runs a command and passes its output on, but ends it at a line that is too long: short_lines.py BYTES COMMAND...

The MCP SDK reads a line from a server's process whole, however long it grows.
"""

import subprocess
import sys


def main(most_bytes: int, command: list[str]) -> int:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        while 0 < len(line := process.stdout.readline(most_bytes + 1)) <= most_bytes:
            sys.stdout.buffer.write(line)
            sys.stdout.buffer.flush()
        if line:
            process.kill()
    return process.returncode


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
