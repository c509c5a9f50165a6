# ruff: noqa: E501  (one case to a line)
"""What `check` makes of the words in which tools are described. The texts are model-written."""

from pathlib import Path

import pytest

from supervisor.checks.design import design_findings
from supervisor.checks.look_alikes import look_alike_findings, look_alike_groups
from supervisor.workspace import Workspace
from supervisor.workspace.agents import Agent
from supervisor.workspace.config import Config
from supervisor.workspace.tools import Tool

GOOD = {"description": "Gives a meter's last reading.", "use_when": "They ask how much gas they used.", "not_when": "They ask about a bill."}  # fmt: skip


def workspace_of(**tools):
    """Each tool has an agent of its own. The workspace serves only English."""
    plain = {"access": "public", "sql": "SELECT 1"}
    made = {name: Tool.model_validate({"name": name, **plain, **fields}) for name, fields in tools.items()}
    agents = {name: Agent(name=name, description="A desk.", tools=[name]) for name in tools}
    return Workspace(Path(), Config(format=1, languages=["en"]), agents, made, {}, {})


def findings(**fields):
    return [(finding.at[0], finding.cause) for finding in design_findings(workspace_of(meter=fields))]


@pytest.mark.parametrize(
    ("key", "text"),
    [
        *(("description", text) for text in ["Fetches the relevant data for the user.", "Handles meters.", "A helper for various tasks", "필요한 데이터를 가져옵니다.", "계량기 관련 업무를 처리한다", "Ruft Informationen aus dem System ab.", "Zählerverwaltung und Daten"]),
        *(("use_when", text) for text in ["Whenever it seems appropriate.", "The customer has a question.", "TODO", "필요할 때", "사용자가 요청하는 경우에 사용합니다.", "Bei Bedarf.", "Wenn der Kunde etwas wissen möchte."]),
        *(("not_when", text) for text in ["Otherwise.", "N/A", "It is not about gas.", "필요하지 않을 때", "그 외의 경우", "In allen anderen Fällen."]),
    ],
)  # fmt: skip
def test_a_vague_text_is_quoted_at_its_key(key, text):
    ((at, cause),) = findings(**GOOD | {key: text})
    assert at == key and cause.startswith(f'"{text}" is too vague')


@pytest.mark.parametrize(
    "text",
    [
        "Gives a meter's last reading. Call it when someone asks how much gas they used, but not for bills.",
        "계량기의 최근 검침값을 조회합니다. 가스 사용량을 물을 때 사용하고, 요금 문의에는 쓰지 않습니다.",
        "Liefert den letzten Zählerstand. Nutze es bei Fragen zum Verbrauch. Für Rechnungen ist get_bill zuständig.",
    ],
)
def test_when_and_when_not_may_stand_in_running_text(text):
    assert findings(description=text) == []


def test_a_sentence_that_names_another_tool_says_when_not():
    meter = GOOD | {"description": "Gives a meter's last reading. Amounts come from get_bill.", "not_when": ""}
    assert list(design_findings(workspace_of(meter=meter, get_bill=GOOD))) == []


def test_running_text_is_judged_too():
    causes = [cause for _, cause in findings(description="Gives a meter's last reading. Use it when needed.")]
    assert causes[0].startswith('"Use it when needed." is too vague to tell a model when to use it.')
    assert causes[1:] == ["does not say when not to use it. Add `not_when`."]


@pytest.mark.parametrize(
    "texts",
    [
        ["Gets the state of a claim.", "Fetches a claim's details.", "Returns the claim history."],
        ["보험 청구의 상태를 조회합니다.", "보험 청구 상세 정보를 가져옵니다.", "보험 청구 이력을 반환합니다."],
        ["Zeigt den Schadenstatus.", "Liefert die Details zum Schaden.", "Ruft den Verlauf eines Schadens ab."],
    ],
)
def test_look_alikes_are_named_once_as_a_group(texts):
    names = ["claim_a", "get_claim", "show_claim"]
    tools = {name: {"description": text} for name, text in zip(names, texts, strict=True)}
    (finding,) = look_alike_findings(workspace_of(**tools, meter=GOOD))
    assert finding.cause.startswith("claim_a, get_claim and show_claim read alike") and "Merge" in finding.cause
    assert not finding.is_error


ACTS = {"action": {}}


@pytest.mark.parametrize(
    "tools",
    [
        {"claim_status": {"description": "Gets the status of a claim."}, "policy_status": {"description": "Gets the status of a policy."}},
        {"gas_bill": {"description": "Gives the latest gas bill."}, "water_bill": {"description": "Gives the latest water bill."}},
        {"search_hr": {"description": "Searches the HR rules."}, "search_it": {"description": "Searches the IT rules."}},
        {"lock_card": {"description": "Locks a debit card.", **ACTS}, "unlock_card": {"description": "Unlocks a debit card.", **ACTS}},
        {"list_claims": {"description": "Lists the member's claims."}, "get_claim": {"description": "Gives one claim.", "parameters": {"id": "Its id"}}},
        {"claim_status": {"description": "Gets a claim's status.", "not_when": "They ask what happened earlier (use claim_history)."}, "claim_history": {"description": "Gets a claim's history."}},
        {"claim_status": {"description": "청구 상태를 조회합니다.", "use_when": "심사가 끝났는지, 언제 입금되는지 물을 때"}, "claim_details": {"description": "청구 상세를 조회합니다.", "use_when": "제출한 서류나 병원 이름을 물을 때"}},
    ],
)  # fmt: skip
def test_tools_that_are_told_apart_are_no_group(tools):
    assert look_alike_groups(workspace_of(**tools)) == []
