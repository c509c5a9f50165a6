"""Reads one CREATE FUNCTION statement."""

import ast
import keyword
import re
import textwrap
from dataclasses import dataclass
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import ParseError, SqlglotError

from supervisor.importing.drafts import NotImported, free_name
from supervisor.importing.uc.comments import keys_of
from supervisor.importing.uc.scripts import Statement
from supervisor.workspace.config import Config

TYPES = {
    "date": {exp.DataType.Type.DATE},
    "datetime": {exp.DataType.Type.TIMESTAMPTZ, exp.DataType.Type.TIMESTAMPLTZ},
    "string": {*exp.DataType.TEXT_TYPES, *exp.DataType.TEMPORAL_TYPES},  # TIMESTAMP_NTZ names no moment
    "integer": exp.DataType.INTEGER_TYPES,
    "number": exp.DataType.REAL_TYPES,
    "boolean": {exp.DataType.Type.BOOLEAN},
}
IDENTIFIER = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,57}")


@dataclass(frozen=True)
class Argument:
    declared: str
    """As it is spelt in the statement, which matters to Python."""
    name: str
    """In the tool."""
    from_token: bool
    type: str
    many: bool
    sql_type: exp.DataType
    """Of an array, that of its items."""
    comment: str
    default: exp.Expr | None

    @property
    def literal_default(self) -> Any:
        """None for NULL, and for what only the database can work out."""
        if self.many or self.type == "datetime":
            return None
        if not self.default or not (self.default.is_number or isinstance(self.default, exp.Literal | exp.Boolean)):
            return None
        value = self.default.to_py()
        if self.default.is_number and not isinstance(value, int):
            return float(str(value))
        return None if isinstance(value, str) and value != (" ".join(value.split()) or None) else value


@dataclass(frozen=True)
class Function:
    name: str
    full_name: str
    manual: dict[str, Any]
    """The keys that its comment gives."""
    arguments: list[Argument]
    columns: list[str] | None
    """None where it returns one value; empty where it returns a table and does not name the columns."""
    body: exp.Expr | str
    """SQL, or Python source that is indented as a function's body."""

    @property
    def is_tied_to_user(self) -> bool:
        asks = isinstance(self.body, exp.Expr) and self.body.find(exp.CurrentUser, exp.SessionUser)
        return bool(asks) or any(argument.from_token for argument in self.arguments)

    def definition(self, name: str) -> str:
        return f"def {name}({', '.join(argument.declared for argument in self.arguments)}):\n{self.body}"


def parse_function(statement: Statement, config: Config) -> Function:
    create = _parsed(statement)
    signature, properties = create.this, create.args.get("properties")
    given = {type(entry): entry for entry in (properties.expressions if properties else [])}
    language = given[exp.LanguageProperty].name.upper() if exp.LanguageProperty in given else "SQL"
    if language == "SQL" and isinstance(create.expression, exp.Return) and create.expression.this:
        body = create.expression.this
    elif language == "PYTHON" and statement.body is not None and exp.HandlerProperty not in given:
        body = _indented(statement.body)
    else:
        raise NotImported("only SQL with RETURN, and Python between $$ and $$ with no HANDLER, can be imported.")
    if not isinstance(signature, exp.UserDefinedFunction):
        raise NotImported("it has no parameter list. Write () after its name.")
    returns = given.get(exp.ReturnsProperty)
    is_table = bool(returns and returns.args.get("is_table"))
    columns = returns.this.expressions if returns and is_table else []
    name = _identifier(re.sub(r"[ -]", "_", signature.this.name.lower()))
    comment = given[exp.SchemaCommentProperty].name.strip() if exp.SchemaCommentProperty in given else ""
    explained = "; ".join(f"{column.name}: {_comment(column)}" for column in columns if _comment(column))
    manual = {"description": name.replace("_", " ").capitalize()} | keys_of(comment)
    manual["description"] += f"\nColumns: {explained}" if explained else ""
    arguments = [_argument(definition, config) for definition in signature.expressions]
    if len({argument.name for argument in arguments}) < len(arguments):
        raise NotImported("two of its parameters would have the same name.")
    function = Function(
        name=name,
        full_name=".".join(part.name for part in signature.this.parts),
        manual=manual,
        arguments=arguments,
        columns=[column.name for column in columns] if is_table else None,
        body=body,
    )
    if isinstance(body, str):
        _compile(function)
    return function


def _parsed(statement: Statement) -> exp.Create:
    if statement.in_python:
        raise NotImported("it is inside Python code. Put the statement in a SQL cell or a .sql file.")
    try:
        create = sqlglot.parse_one(statement.sql, "databricks")
    except ParseError as error:
        near = " ".join(str((error.errors or [{}])[0].get("highlight", "")).split())[:40]
        raise NotImported(f"the SQL cannot be read near `{near}`. Is a quote or a semicolon missing?") from None
    except (SqlglotError, RecursionError):
        raise NotImported("the SQL cannot be read. Is a quote left open?") from None
    if not isinstance(create, exp.Create):
        raise NotImported("the SQL cannot be read. Is the semicolon after it missing?")
    return create


def _argument(definition: exp.Expr, config: Config) -> Argument:
    declared, sql_type = definition.name, definition.args.get("kind")
    if many := bool(sql_type and sql_type.this == exp.DataType.Type.ARRAY):
        sql_type = next(iter(definition.args["kind"].expressions), None)
    kind = next((kind for kind, members in TYPES.items() if sql_type and sql_type.this in members), None)
    if not sql_type or not kind or (many and kind == "boolean"):
        raise NotImported(
            f"{declared} is not text, a number, a date, a timestamp, an array of those or a boolean, "
            "which are all that a tool takes."
        )
    default = definition.find(exp.DefaultColumnConstraint)
    if many and default and not isinstance(default.this, exp.Null):
        raise NotImported(f"the array {declared} has a default. Take it off, and set it in the tool's file.")
    name = _identifier(declared.lower().lstrip("_"))
    return Argument(
        declared=declared,
        name=free_name(name, config),
        from_token=name == "user_id" or name in config.claims,
        type=kind,
        many=many,
        sql_type=sql_type,
        comment=_comment(definition),
        default=default.this if default else None,
    )


def _identifier(name: str) -> str:
    if not IDENTIFIER.fullmatch(name):
        raise NotImported(f"rename `{name[:64]}`: a name has up to 58 letters A to Z, digits and underscores.")
    return name


def _comment(definition: exp.Expr) -> str:
    comment = definition.find(exp.CommentColumnConstraint)
    return comment.name.strip() if comment else ""


def _indented(source: str) -> str:
    """As a function's body. Parsing runs none of it."""
    lines = re.sub(r"^\s*\n", "", source).rstrip().split("\n")
    first = next((line for line in lines if line.strip() and not line.lstrip().startswith("#")), "")
    margin = first[: len(first) - len(first.lstrip())]
    try:
        tree = ast.parse("\n".join(["if True:", *lines] if margin else lines))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise NotImported(f"its body is not valid Python: {getattr(error, 'msg', error)}.") from None
    if not tree.body:
        raise NotImported("its body is empty.")
    strings = [node for node in ast.walk(tree) if isinstance(node, ast.Constant | ast.JoinedStr)]
    inside_a_string = {number for node in strings for number in range(node.lineno + 1, (node.end_lineno or 0) + 1)}
    return "\n".join(
        line if number in inside_a_string else textwrap.indent(line.removeprefix(margin), "    ")
        for number, line in enumerate(lines, 2 if margin else 1)
    )


def _compile(function: Function) -> None:
    """Finds what parses and still is no function, such as `import *` in it. Nothing is run."""
    if word := next((each.declared for each in function.arguments if keyword.iskeyword(each.declared)), None):
        raise NotImported(f"rename {word}: it is a keyword of Python.")
    try:
        compile(function.definition("f"), function.name, "exec")
    except (SyntaxError, RecursionError) as error:
        raise NotImported(f"its body is not valid Python: {getattr(error, 'msg', error)}.") from None
