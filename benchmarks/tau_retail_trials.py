"""Plays τ²-bench retail's tasks with a simulated customer, and scores them."""

import asyncio
import json
import os
import sys
from argparse import Namespace
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from copy import copy
from dataclasses import asdict, dataclass, field
from math import comb
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from pydantic import ValidationError
from pydantic_ai.exceptions import AgentRunError, ModelAPIError
from tau_retail_players import STOP, Flat, Product, Speaker, customer, product
from tau_retail_policy import Forbidden, Shop
from tau_retail_replay import HANDOFF, NOT_INHERITED, customer_of

from supervisor.app import build
from supervisor.errors import SetupError, SupervisorError
from supervisor.llm.providers import PricedModel, configured_models
from supervisor.settings import Settings

AGENTS = ("supervisor", "flat")
GREETING, MOST_TURNS, RETRIES = "Hi! How can I help you today?", 30, 3
OF_THE_MODEL = dict.fromkeys(("price_input", "price_output", "price_cached_input", "model_settings"))


@dataclass
class Trial:
    task: str
    agent: str
    faults: list[str] = field(default_factory=list)
    error: str = ""
    """What broke the conversation off. The trial has then failed."""
    usd: float = 0
    customer_usd: float = 0
    model_calls: int = 0
    turns: list[tuple[str, str]] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.faults and not self.error


def signed_in(task: dict, shop: Shop) -> str:
    """The user that the expected calls name, or else the one that the scenario describes."""
    if user := customer_of(task["evaluation_criteria"]["actions"] or [], shop):
        return user
    scenario = json.dumps(task["user_scenario"])
    for id, user in shop.data["users"].items():
        by_name = " ".join(user["name"].values()) in scenario and user["address"]["zip"] in scenario
        if by_name or id in scenario or user["email"] in scenario:
            return id
    raise SetupError(f"Task {task['id']} names no customer.")


def shop_of(user: str, shop: Shop) -> Shop:
    (fresh := copy(shop)).reset(user)
    return fresh


def faults(task: dict, expected: Shop, found: dict, replies: list[str]) -> list[str]:
    """Every user and order must end as the expected calls leave them, and what is to be told must have been said."""
    criteria, said = task["evaluation_criteria"], "\n".join(replies).lower().replace(",", "")
    for call in criteria["actions"] or []:
        if call["name"] != HANDOFF:
            with suppress(Forbidden):
                expected.apply(call["name"], call["arguments"])
    differing = [f"{key} differs" for key in found | expected.state if found.get(key) != expected.state.get(key)]
    untold = [text for text in criteria.get("communicate_info") or [] if text.lower().replace(",", "") not in said]
    return differing + [f"{text} was not said" for text in untold]


async def converse(trial: Trial, user: Speaker, agent: Flat | Product) -> None:
    reply = GREETING
    try:
        while not agent.handed_off:
            if len(trial.turns) == MOST_TURNS:
                trial.faults.append(f"not over in {MOST_TURNS} turns")
                break
            message = await user.answer(reply)
            if words := message.replace(STOP, "").strip():
                trial.turns.append((words, reply := await agent.answer(words)))
            if STOP in message or not words:
                break
    except (AgentRunError, ModelAPIError, SupervisorError, ValidationError) as error:
        trial.error = f"{type(error).__name__}: {error}"[:300]
    trial.usd, trial.model_calls, trial.customer_usd = agent.usd, agent.calls, user.usd


def _model(settings: Settings) -> PricedModel:
    """The product retries within its budget. The others leave it to the SDK."""
    (priced,) = configured_models(settings)
    if hasattr(client := getattr(priced.model, "client", None), "max_retries"):
        client.max_retries = RETRIES
    return priced


def _tasks(options: Namespace) -> list[dict]:
    tasks = {str(task["id"]): task for task in json.loads((options.folder / "tasks.json").read_bytes())}
    if unknown := [id for id in options.tasks or () if id not in tasks]:
        raise SetupError(f"There is no task {unknown[0]}.")
    return [tasks[id] for id in dict.fromkeys(options.tasks or tasks)]


async def play(options: Namespace, scratch: Path) -> list[Trial]:
    shop, tasks, policy = Shop(options.folder), _tasks(options), (options.folder / "policy.md").read_text("utf-8")
    users = {task["id"]: signed_in(task, shop) for task in tasks}
    os.environ["TAU_RETAIL_DIR"] = str(options.folder)
    settings = Settings(workspace=options.workspace, data_dir=scratch / "built", model=options.model, **NOT_INHERITED)
    model = user_model = _model(settings)
    if options.user_model not in (None, options.model):
        user_model = _model(settings.model_copy(update={"model": options.user_model, **OF_THE_MODEL}))
    built, slots, trials = build(settings), asyncio.Semaphore(options.jobs), []
    if options.out:
        options.out.write_text("")

    async def one(task: dict, name: str) -> Trial:
        trial, user = Trial(str(task["id"]), name), users[task["id"]]
        async with AsyncExitStack() as stack:
            if name == "flat":
                agent = Flat(model, policy, shop_of(user, shop), built.workspace)
            else:
                folder = Path(stack.enter_context(TemporaryDirectory(dir=scratch)))
                agent = await stack.enter_async_context(product(settings, built, folder, user))
            await converse(trial, customer(user_model, task), agent)
            trial.faults += faults(task, shop_of(user, shop), agent.state(), [reply for _, reply in trial.turns])
        if options.out:
            with options.out.open("a", encoding="utf-8") as file:
                print(json.dumps(asdict(trial), ensure_ascii=False), file=file)
        print(f"task {trial.task}, {name}: {trial.error or ', '.join(trial.faults) or 'passed'}", file=sys.stderr)
        return trial

    async def every_trial_of(task: dict) -> None:
        """All or none, so that both agents are scored on the same tasks."""
        async with slots:
            if sum(trial.usd + trial.customer_usd for trial in trials) <= options.max_usd:
                for name in AGENTS * options.trials:
                    trials.append(await one(task, name))

    await asyncio.gather(*map(every_trial_of, tasks))
    if left := len(tasks) - len({trial.task for trial in trials}):
        print(f"{left} tasks were not played: --max-usd was reached.")
    return trials


def pass_hat(trials: list[Trial], k: int) -> float:
    """The chance that k trials of a task all pass, averaged over the tasks."""
    by_task = defaultdict(list)
    for trial in trials:
        by_task[trial.task].append(trial.passed)
    return mean(comb(sum(passed), k) / comb(len(passed), k) for passed in by_task.values())


def report(trials: list[Trial], options: Namespace) -> None:
    if not trials:
        return
    ks = range(1, options.trials + 1)
    print(f"{options.model}, {len({trial.task for trial in trials})} tasks, {options.trials} trials of each\n")
    heads = [*(f"pass^{k}" for k in ks), "USD/trial", "calls/trial", "turns/trial", "broken off"]
    print(f"{'':12}", *(f"{head:>12}" for head in heads))
    for name in AGENTS:
        own = [trial for trial in trials if trial.agent == name]
        cells = [*(f"{pass_hat(own, k):.3f}" for k in ks), f"{mean(trial.usd for trial in own):.4f}"]
        cells += [f"{mean(t.model_calls for t in own):.1f}", f"{mean(len(t.turns) for t in own):.1f}"]
        print(f"{name:12}", *(f"{cell:>12}" for cell in [*cells, sum(bool(trial.error) for trial in own)]))
    print(f"\nThe simulated customer cost ${sum(trial.customer_usd for trial in trials):.2f} besides.")
