"""Starts the processes that the measures talk to, each once, and stops them all at the end."""

import asyncio
import json
import os
import secrets
import shutil
import socket
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp
import psutil

ROOT = Path(__file__).parents[2]
OUR_PYTHON = ROOT / ".venv/bin/python"
ROUTER_PYTHON = ROOT / ".venv-peers/semantic-router/bin/python"
OURS, SEMANTIC_ROUTER = "ours", "semantic-router"
PEERS = {
    "openai-agents": "with_openai_agents",
    "langgraph-supervisor": "with_langgraph",
    "pydantic-ai": "with_pydantic_ai",
}
SYSTEMS = [OURS, *PEERS]
START_SECONDS = 900
FOREIGN = ("SUPERVISOR_", "OPENAI_", "ANTHROPIC_", "OTEL_", "LANGCHAIN_", "LANGSMITH_", "LOGFIRE_", "DELIVERY_WEATHER_")
KEPT = ("SUPERVISOR_CACHE_DIR", "SUPERVISOR_ENCODER", "SUPERVISOR_SEARCH_ENCODER")
ENVIRONMENT = {
    "NO_PROXY": "127.0.0.1",
    "OMP_NUM_THREADS": "1",  # spinning BLAS threads would count as CPU
    "OPENBLAS_NUM_THREADS": "1",
    "OPENAI_API_KEY": "scripted",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "LANGSMITH_TRACING": "false",
    "PYDANTIC_AI_NO_BANNER": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
}
# The limits stay on, so that their cost is measured, but out of reach.
OUR_SETTINGS = {
    "SUPERVISOR_MODEL": "openai-chat:scripted",
    "SUPERVISOR_PRICE_INPUT": "0.4",
    "SUPERVISOR_PRICE_OUTPUT": "1.6",
    "SUPERVISOR_RATE_LIMIT": "1000000",
}


class BenchError(Exception):
    pass


@dataclass
class Server:
    name: str
    url: str
    folder: Path
    process: asyncio.subprocess.Process
    start_seconds: float

    def cpu(self) -> float:
        """User and system seconds so far, of all its threads."""
        times = psutil.Process(self.process.pid).cpu_times()
        return times.user + times.system

    def megabytes(self) -> float:
        """Resident in it and its children. What they share counts once, and what other servers share counts whole."""
        own, mapped = 0, Counter[str]()
        for process in _family(self.process.pid):
            for area in process.memory_maps():
                own += min(area.anonymous, area.pss)
                mapped[area.path] = max(mapped[area.path], area.rss - area.anonymous)
        return (own + mapped.total()) / 1e6


@dataclass
class Router:
    process: asyncio.subprocess.Process
    log: Path

    async def route(self, messages: list[str]) -> tuple[list[list[str]], float]:
        """Each message's routes, and the CPU seconds that they took."""
        self.process.stdin.write(json.dumps(messages).encode() + b"\n")
        if not (line := await self.process.stdout.readline()):
            raise BenchError(f"A router stopped:\n{self.log.read_text()[-3000:]}")
        answer = json.loads(line)
        return answer["routes"], answer["cpu"]


class Stage(AsyncExitStack):
    def __init__(self, folder: Path, *, quick: bool, labelled: list[dict[str, Any]]) -> None:
        super().__init__()
        self.folder, self.quick, self.labelled, self.secret = folder, quick, labelled, secrets.token_hex(32)
        self.servers: dict[str, Server] = {}
        self.routers: dict[str, Router] = {}
        inherited = {name: value for name, value in os.environ.items() if name in KEPT or not name.startswith(FOREIGN)}
        self._environment = inherited | ENVIRONMENT

    async def open(self) -> None:
        self.http = await self.enter_async_context(
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout(total=180))
        )
        await self.run_ours("export", self.folder / "shop")
        self._model = await self._listening("model", [sys.executable, "-m", "benchmarks.bench.model"], {})

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    async def set_delay(self, seconds: float) -> None:
        async with self.http.put(f"{self._model.url}/delay", json=seconds, raise_for_status=True):
            pass

    async def model_calls(self, server: Server) -> int:
        async with self.http.get(f"{self._model.url}/calls") as response:
            return (await response.json()).get(server.name, 0)

    async def server(self, name: str) -> Server:
        """A peer's, or under any other name the product's. Each name has its own copy of the shop."""
        if name not in self.servers:
            self.servers[name] = await self.start(name)
        return self.servers[name]

    async def start(self, name: str, workers: int = 1) -> Server:
        folder = self.folder / name
        if not folder.exists():
            shutil.copytree(self.folder / "shop", folder)
        environment = {"OPENAI_BASE_URL": f"{self._model.url}/{name}/v1"}
        if name in PEERS:
            command = [sys.executable, "-m", f"benchmarks.bench.peers.{PEERS[name]}"]
            environment |= {"BENCH_FOLDER": str(folder), "BENCH_SECRET": self.secret}
        else:
            command = [
                OUR_PYTHON.with_name("supervisor"),
                "serve",
                "--data-dir",
                folder,
                "--workers",
                workers,
                "--port",
            ]
            environment |= OUR_SETTINGS | {"SUPERVISOR_JWT_SECRET": self.secret}
        return await self._listening(name, command, environment)

    async def router(self, name: str, workspace: Path | None = None) -> Router:
        if name not in self.routers:
            if name == SEMANTIC_ROUTER:
                module, shop = "benchmarks.bench.peers.with_semantic_router", self.folder / "shop/shop.json"
                command = [ROUTER_PYTHON, "-m", module, shop]
            else:
                command = [OUR_PYTHON, "-m", "benchmarks.bench.ours.router", self.folder / f"router-{name}"]
                command += [workspace] if workspace else []
            pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE, "limit": 2**24}
            self.routers[name] = Router(*await self._spawn(f"router-{name}", command, {}, **pipes))
            await self.routers[name].route(["Hello, are you ready?"])
        return self.routers[name]

    async def run_ours(self, module: str, *arguments: object) -> None:
        process, log = await self._spawn(module, [OUR_PYTHON, "-m", f"benchmarks.bench.ours.{module}", *arguments], {})
        if await process.wait():
            raise BenchError(f"{module} failed:\n{log.read_text()[-3000:]}")

    async def _listening(self, name: str, command: list[Any], environment: dict[str, str]) -> Server:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
        url, started = f"http://127.0.0.1:{port}", time.perf_counter()
        process, log = await self._spawn(name, [*command, port], environment)
        while process.returncode is None and time.perf_counter() - started < START_SECONDS:
            with suppress(aiohttp.ClientError, TimeoutError):
                async with self.http.get(f"{url}/readyz", raise_for_status=True):
                    return Server(name, url, self.folder / name, process, time.perf_counter() - started)
            await asyncio.sleep(0.02)
        raise BenchError(f"{name} did not start:\n{log.read_text()[-3000:]}")

    async def _spawn(
        self, name: str, command: list[Any], environment: dict[str, str], **pipes: Any
    ) -> tuple[asyncio.subprocess.Process, Path]:
        log = self.folder / f"{name}.log"
        with log.open("ab") as output:
            streams = {"stdout": output, "stderr": output} | pipes
            process = await asyncio.create_subprocess_exec(
                *map(str, command), cwd=ROOT, env=self._environment | environment, **streams
            )
        self.push_async_callback(stop, process)
        return process, log


def _family(pid: int) -> list[psutil.Process]:
    return [parent := psutil.Process(pid), *parent.children(recursive=True)]


async def stop(process: asyncio.subprocess.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        for member in _family(process.pid) if process.returncode is None else ():
            member.kill()
    await process.wait()
