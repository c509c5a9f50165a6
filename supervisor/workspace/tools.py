"""tools/NAME.yaml"""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from supervisor.templates import in_language
from supervisor.values import Row
from supervisor.workspace.base import Access, Expression, Format, Identifier, Name, OneOrMore, Shape, Text, short_for
from supervisor.workspace.examples import Examples
from supervisor.workspace.http import Http
from supervisor.workspace.kinds import Email, Mcp, Statements
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.steps import Step

KINDS = ("sql", "search", "http", "mcp", "chain", "email", "function")
OF_A_CALL = ("then", "idempotent_for_seconds", "failed_if", "succeeded_if", "pending_if", "settle")
OF_A_READ = ("failed_if", "pending_if", "settle")


class Rule(Format):
    condition: Expression = Field(alias="if")
    say: Text


class DailyLimit(Format):
    count: NonNegativeInt | None = None
    amount: dict[str, Annotated[Decimal, Field(ge=0)]] = Field(default_factory=dict)
    """By currency."""


class Settle(Format):
    """The read that follows a pending answer."""

    tool: Name
    arguments: dict[str, Shape] = Field(default_factory=dict, alias="with")


class ActionSpec(Format):
    confirm: Literal["customer", "admin"] = "customer"
    admin_if: Expression | None = None
    why_staff: Text | None = None
    """What an approver reads where `confirm` or `admin_if` has sent it to staff."""
    captions: dict[str, Text] = Field(default_factory=dict)
    """What staff see in place of the name of a parameter, a preview's column or a `:result_*` value."""
    resource: Identifier | None = None
    preview: str | None = None
    """A query, or the name of a read tool."""
    let: dict[Identifier, Expression] = Field(default_factory=dict)
    refuse: Annotated[list[Rule], OneOrMore] = Field(default_factory=list)
    summary: Text | None = None
    amount: Expression | None = None
    daily_limit: DailyLimit | None = None
    idempotent_for_seconds: PositiveFloat | None = None
    failed_if: Expression | None = None
    succeeded_if: Expression | None = None
    pending_if: Expression | None = None
    settle: Annotated[Settle, short_for("tool")] | None = None
    then: Statements | None = None

    @model_validator(mode="after")
    def _settle_has_a_condition(self) -> Self:
        if self.settle and not self.pending_if:
            raise ValueError("`settle` needs `pending_if`, which says when there is something to follow")
        return self

    @model_validator(mode="after")
    def _limit_has_an_amount(self) -> Self:
        if self.daily_limit and self.daily_limit.amount and not self.amount:
            raise ValueError("a daily limit on amount needs `amount`, which says what one action moves")
        return self

    @property
    def preview_tool(self) -> str | None:
        return self.preview.strip() if self.preview and len(self.preview.split()) == 1 else None

    @property
    def preview_sql(self) -> str | None:
        return None if self.preview_tool else self.preview


class Choices(Format):
    """How a read tool's rows, newest first, serve as candidates for another tool's parameter."""

    value: str | None = None
    label: Text | None = None
    match: Annotated[list[str], OneOrMore] | None = None


class Tool(Format):
    name: Name
    title: Text | None = None
    description: str = Field(min_length=1)
    use_when: str = ""
    not_when: str = ""
    access: Access
    not_owned: Annotated[list[str], OneOrMore] = Field(default_factory=list)
    """With `access: own`: tables and parameters that hold or name no customer's record."""
    only_if_set: Identifier | None = None
    parameters: dict[Identifier, Annotated[Parameter, short_for("description")]] = Field(default_factory=dict)
    database: Name = "main"
    timeout_seconds: PositiveFloat = 20
    max_rows: PositiveInt = 50
    action: ActionSpec | None = None

    sql: Statements | None = None
    search: Name | None = None
    http: Annotated[Http, short_for("url")] | None = None
    mcp: Annotated[Mcp, short_for("server")] | None = None
    chain: list[Annotated[Step, short_for("tool")]] | None = Field(None, min_length=1)
    email: Email | None = None
    function: Callable[..., Any] | None = Field(None, exclude=True)

    fields: Annotated[list[str], Field(min_length=1), OneOrMore] | None = None
    """The parts of a called service's result that are kept."""
    failed_if: Expression | None = None
    pending_if: Expression | None = None
    settle: Annotated[Settle, short_for("tool")] | None = None
    """These three are a read's. An action has its own."""
    reply: Text | None = None
    empty: Text | None = None
    choices: Choices = Choices()
    requests: Examples = Field(default_factory=list, alias="examples")
    answers: Examples = Field(default_factory=list)
    """What people say when asked for a value, or to correct one. They teach values, and not routing."""

    @model_validator(mode="before")
    @classmethod
    def _defaults_of_a_kind(cls, fields: dict[str, Any]) -> dict[str, Any]:
        mcp = fields.get("mcp")
        acts = fields.get("email") or (mcp and not (isinstance(mcp, dict) and mcp.get("read") is True))
        # An `action` with nothing under it still asks for confirmation.
        if (acts or "action" in fields) and fields.get("action") is None:
            return {**fields, "action": {}}
        if fields.get("search") and not fields.get("parameters"):
            return {**fields, "parameters": {"query": {"from": "message", "description": "The question to look up"}}}
        return fields

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if len(kinds := [kind for kind in KINDS if getattr(self, kind) is not None]) != 1:
            has = " and ".join(kinds) or "none"
            raise ValueError(f"a tool needs exactly one of the keys {', '.join(KINDS[:-1])}; this one has {has}")
        declared_read = (self.mcp and self.mcp.read) or (self.http and self.http.read)
        if self.action and (self.search or self.chain or declared_read):
            raise ValueError("a search, a chain or a call with `read: true` cannot have `action`")
        if self.fields and not (self.http or self.mcp or self.function):
            raise ValueError("`fields` is for http, mcp and Python tools")
        if self.sql and not self.action and len(self.sql) > 1:
            raise ValueError("a read tool has one query; a tool that changes data needs `action`")
        if self.sql and self.action and (keys := [key for key in OF_A_CALL if getattr(self.action, key)]):
            raise ValueError(f"`{keys[0]}` is for actions that call out")
        if self.http and self.http.method in ("PUT", "PATCH", "DELETE") and not self.action:
            raise ValueError(f"{self.http.method} changes data, so the tool needs `action`")
        if self.http and self.http.method == "POST" and not self.action and not self.http.read:
            raise ValueError("a POST needs `action` or, if it changes nothing, `read: true` under `http`")
        if self.search and len(self.parameters) != 1:
            raise ValueError("a search has one parameter, the question")
        return self

    @model_validator(mode="after")
    def _conditions_of_a_read(self) -> Self:
        if keys := [key for key in OF_A_READ if getattr(self, key)]:
            if self.action:
                raise ValueError(f"`{keys[0]}` goes under `action`")
            if not (self.http or self.mcp or self.function):
                raise ValueError(f"`{keys[0]}` is for http, mcp and Python tools")
        if self.settle and not self.pending_if:
            raise ValueError("`settle` needs `pending_if`, which says when there is something to follow")
        return self

    @property
    def follower(self) -> Settle | None:
        return self.action.settle if self.action else self.settle

    @cached_property
    def kind(self) -> str:
        return next(kind for kind in KINDS if getattr(self, kind) is not None)

    @property
    def examples(self) -> list[str]:
        return [request.text for request in self.requests]

    @cached_property
    def lists(self) -> frozenset[str]:
        """Its parameters that have `many`."""
        return frozenset(name for name, parameter in self.parameters.items() if parameter.many)

    @property
    def is_sensitive(self) -> bool:
        return any(parameter.sensitive for parameter in self.parameters.values())

    @property
    def names(self) -> list[str]:
        """Its name as words, and its title in each language."""
        return [self.name.replace("_", " "), *(self.title or {}).values()]

    def title_in(self, language: str) -> str:
        return in_language(self.title, language) if self.title else self.name.replace("_", " ")

    def defaults(self) -> dict[str, Any]:
        return {n: None if p.default is None else p.check(p.default) for n, p in self.parameters.items()}

    def with_its_fields(self, rows: list[Row]) -> list[Row]:
        return [{name: row[name] for name in self.fields if name in row} for row in rows] if self.fields else rows

    def value_column(self, row: Mapping[str, Any], parameter: str) -> str:
        """Where one of its rows has its value as a candidate for that parameter."""
        by_name = {str(column).lower().replace("_", ""): column for column in row}
        named = by_name.get(parameter.lower().replace("_", "")) or by_name.get("id")
        return self.choices.value or named or next(iter(row))

    def builds_on(self) -> set[str]:
        """The tools that it calls: for candidates, as its preview, as steps, or to follow a pending answer."""
        names = [parameter.listed_by for parameter in self.parameters.values()]
        names += [self.action.preview_tool if self.action else None, *(step.tool for step in self.chain or [])]
        return set(filter(None, [*names, self.follower.tool if self.follower else None]))

    def queries(self) -> list[str]:
        """All the SQL that it runs."""
        action = self.action or ActionSpec()
        statements = [statement.run for statement in [*(self.sql or []), *(action.then or [])]]
        return [action.preview_sql, *statements] if action.preview_sql else statements

    def manual(self) -> str:
        """What a model reads."""
        parts = [("", self.description), ("Use when: ", self.use_when), ("Not when: ", self.not_when)]
        lines = [label + words.strip() for label, words in parts if words]
        return "\n".join([*lines, "This only proposes the change; a person confirms it."] if self.action else lines)

    def json_schema(self) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": {name: parameter.json_schema() for name, parameter in self.parameters.items()},
            "required": [name for name, parameter in self.parameters.items() if parameter.needed],
            "additionalProperties": False,
        }
