"""A SQL function's body as a query with bound parameters, in the workspace's dialect."""

from sqlglot import Dialect, ErrorLevel, exp
from sqlglot.optimizer.annotate_types import annotate_types

from supervisor.importing.drafts import NotImported
from supervisor.importing.uc.functions import Argument, Function


def query_of(function: Function, body: exp.Expr, dialect: str, notes: list[str]) -> str:
    query = _as_query(function, body.copy())
    for argument in function.arguments:
        for use in _uses(function, argument, query, notes):
            if argument.many:
                _bind_list(argument, use)
            else:
                use.replace(_bound(argument, dialect, use))
    for user in list(query.find_all(exp.CurrentUser, exp.SessionUser)):
        user.replace(exp.var(":user_id"))
        notes.append("current_user() is now :user_id, the `sub` of the caller's token.")
    if dialect != "databricks":
        _shorten_table_names(query)
    elif widget := next((name.name for name in query.find_all(exp.Identifier) if name.name.startswith("${")), None):
        notes.append(f"Replace the widget {widget} with its value.")
    if unknown := sorted({call.name for call in body.find_all(exp.Anonymous)}):
        notes.append(f"It calls {', '.join(unknown)}, left as written: the database must have that.")
    if dialect == "sqlite":
        _use_sqlite_dates(query)
    writer = Dialect.get_or_raise(dialect).generator(pretty=True, comments=False, unsupported_level=ErrorLevel.IGNORE)
    sql = writer.generate(annotate_types(query, dialect="databricks"))
    notes += [f"Check its translation: {message}" for message in writer.unsupported_messages]
    return sql


def _as_query(function: Function, body: exp.Expr) -> exp.Query:
    if function.columns is None:
        value = body.subquery() if isinstance(body, exp.Select | exp.SetOperation) else body
        inner = exp.select(exp.Alias(this=value, alias=exp.to_identifier("value")))
        return exp.select("value").from_(inner.subquery("result")).where("value IS NOT NULL")
    query = body.unnest()
    if not isinstance(query, exp.Query):
        raise NotImported("it returns a table, so RETURN must be followed by a SELECT.")
    if not function.columns or [column.output_name for column in query.selects] == function.columns:
        return query
    # RETURNS TABLE names the columns by their position.
    name = exp.to_identifier("function_result")
    alias = exp.TableAlias(this=name, columns=[exp.to_identifier(column, quoted=True) for column in function.columns])
    renamed = exp.select("*").from_(name.name)
    renamed.set("with_", exp.With(expressions=[exp.CTE(this=query, alias=alias)]))
    return renamed


def _uses(function: Function, argument: Argument, query: exp.Query, notes: list[str]) -> list[exp.Column]:
    """In Databricks a bare name is a column if there is one, else the parameter. Only the text can tell here."""
    name, own = argument.declared.lower(), function.full_name.rpartition(".")[2].lower()
    named = [column for column in query.find_all(exp.Column) if column.name.lower() == name]
    qualified = [column for column in named if column.table.lower() == own]
    bare = [column for column in named if not column.table]
    ambiguous = NotImported(f"{name} is both a column and a parameter. Write the parameter as {own}.{name}.")
    if qualified:
        return qualified
    if compared := [use for test in query.find_all(exp.Predicate) if (use := _compared_with_itself(test, named))]:
        if any(isinstance(use.parent, exp.Is) for use in bare):  # `name IS NULL OR name = name`
            raise ambiguous
        notes.append(f"It compared {name} with {name}, which is always true. One side is now the parameter.")
        return compared
    aliased = any(alias.alias.lower() == name and alias.this not in bare for alias in query.find_all(exp.Alias))
    if bare and (len(bare) < len(named) or (aliased and any(use.find_ancestor(exp.Order, exp.Group) for use in bare))):
        raise ambiguous
    return bare


def _compared_with_itself(test: exp.Expr, named: list[exp.Column]) -> exp.Column | None:
    if not isinstance(test, exp.Binary):
        return None
    left, right = (
        [column for column in named if any(column is node for node in side.walk(prune=_is_query))]
        for side in (test.left, test.right)
    )
    if not left or not right:
        return None
    return next((column for column in [*right, *left] if not column.table), None)


def _is_query(node: exp.Expr) -> bool:
    return isinstance(node, exp.Query)


def _bound(argument: Argument, dialect: str, use: exp.Column) -> exp.Expr:
    value: exp.Expr = exp.var(f":{argument.name}")
    if dialect == "postgres":  # it cannot work out the type in `:name IS NULL`
        value = exp.Cast(this=value, to=argument.sql_type.copy())
    elif dialect == "sqlite" and argument.type == "datetime":  # as SQLite writes its own, to be compared as text
        value = exp.Anonymous(this="DATETIME", expressions=[value])
    default = None if argument.from_token or argument.literal_default is not None else argument.default
    if default and not isinstance(default, exp.Null):
        value = exp.Coalesce(this=value, expressions=[default.copy()])
    return exp.Alias(this=value, alias=use.this) if isinstance(use.parent, exp.Select) else value


def _bind_list(argument: Argument, use: exp.Column) -> None:
    """`array_contains(list, x)` and `x IN (SELECT explode(list))` both become `x IN :list`."""
    value, parent = exp.var(f":{argument.name}"), use.parent
    test = use.find_ancestor(exp.In)
    inner = test.args["query"].unnest() if test and test.args.get("query") else None
    if isinstance(parent, exp.ArrayContains) and parent.this is use:
        item = parent.expression
        among = exp.In(this=exp.paren(item) if isinstance(item, exp.Binary) else item, field=value)
        parent.replace(exp.paren(among))
    elif test and isinstance(parent, exp.Explode) and inner == exp.select(parent.copy()):
        test.set("query", None)
        test.set("field", value)
    elif isinstance(parent, exp.Is) and isinstance(parent.expression, exp.Null):
        use.replace(value)
    else:
        name = argument.declared
        raise NotImported(f"a list can only be searched. Use the array {name} as in array_contains({name}, column).")


def _shorten_table_names(query: exp.Query) -> None:
    """catalog.schema.table becomes table. The schema stays only where the name alone would mean something else."""
    tables = list(query.find_all(exp.Table))
    meanings = {(table.name.lower(), table.db.lower()) for table in tables if table.db}
    meanings |= {(cte.alias.lower(), "") for cte in query.find_all(exp.CTE)}
    for table in tables:
        table.set("catalog", None)
        if sum(name == table.name.lower() for name, _ in meanings) == 1:
            table.set("db", None)
    for column in query.find_all(exp.Column):
        column.set("catalog", None)
        column.set("db", None)


def _use_sqlite_dates(query: exp.Query) -> None:
    """sqlglot would write these as functions that SQLite does not have."""
    for node in reversed(list(query.find_all(exp.TsOrDsAdd, exp.Year, exp.Month, exp.Day))):
        day = exp.cast(node.this, "date")
        if isinstance(node, exp.TsOrDsAdd):
            node.replace(exp.DateAdd(this=day, expression=node.expression, unit=exp.var("DAY")))
        else:
            node.replace(exp.cast(exp.Extract(this=exp.var(node.key.upper()), expression=day), "int"))
