"""Says, by Jinja and sqlglot, which description each column of each dbt model inherits.

Reads {dialect, models: {name: sql}, listed: {relation: {column: description}}} as JSON, and writes
{model: {column: [description, ...] or null}}. Null is a computed column. A model that it cannot read is left out.
"""
# The benchmark installs sqlglot for itself.
# pyright: reportMissingImports=false

import json
import sys

import jinja2.sandbox
import sqlglot
from sqlglot import exp
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, build_scope

Columns = dict[str, list[str] | None]

given = json.load(sys.stdin)
results: dict[str, Columns | None] = {}


class Macro(jinja2.ChainableUndefined):
    def __call__(self, *args: object, **kwargs: object) -> str:
        return "macro()"


def seen_downstream(relation: str) -> Columns:
    own = given["listed"].get(relation, {})
    inherited = columns_of(relation) or {name: [""] for name in own}
    return {name: [own[name]] if own.get(name) else origin for name, origin in inherited.items()}


def columns_of(model: str) -> Columns | None:
    if model in given["models"] and model not in results:
        results[model] = None
        try:
            results[model] = read(model)
        except Exception as error:
            print(model, type(error).__name__, file=sys.stderr)
    return results.get(model)


def read(model: str) -> Columns:
    inputs: dict[str, Columns] = {}

    def table(relation: str) -> str:
        name = relation.replace(".", "__").lower()
        inputs[name] = seen_downstream(relation)
        return name

    template = jinja2.sandbox.SandboxedEnvironment(undefined=Macro, extensions=["jinja2.ext.do"])
    sql = template.from_string(given["models"][model]).render(
        ref=lambda *names: table(names[-1]),
        source=lambda *names: table(".".join(names)),
        config=lambda *args, **kwargs: "",
        is_incremental=lambda: False,
    )
    schema = {name: dict.fromkeys(columns, "unknown") for name, columns in inputs.items() if columns}
    query = sqlglot.parse_one(sql, given["dialect"])
    query = qualify(query, dialect=given["dialect"], schema=schema, validate_qualify_columns=False)
    scope = build_scope(query)
    return {name.lower(): follow(scope, at, inputs) for at, name in enumerate(query.named_selects) if name != "*"}


def follow(scope: Scope, at: int, inputs: dict[str, Columns]) -> list[str] | None:
    """The descriptions of the values at one place of a select list. An empty one is for a value that has none."""
    if scope.union_scopes:
        places = [at, at]
        if scope.expression.args.get("by_name"):
            name, others = scope.expression.named_selects[at], scope.expression.right.named_selects
            places[1] = others.index(name) if name in others else len(others)
        branches = [follow(branch, place, inputs) for branch, place in zip(scope.union_scopes, places, strict=True)]
        return None if None in branches else sorted({text for branch in branches for text in branch or []})
    selects = scope.expression.selects
    if at >= len(selects) or any(one.is_star for one in selects[: at + 1]):
        return [""]
    value = selects[at].unalias()
    while isinstance(value, (exp.Cast, exp.Paren)):
        value = value.this
    if isinstance(value, exp.Null):
        return []
    if not isinstance(value, exp.Column):
        return None
    source = scope.sources.get(value.table)
    if isinstance(source, Scope):
        names = [name.lower() for name in source.expression.named_selects]
        return follow(source, names.index(value.name.lower()), inputs) if value.name.lower() in names else [""]
    return inputs.get(source.name.lower() if source else "", {}).get(value.name.lower(), [""])


json.dump({model: columns for model in given["models"] if (columns := columns_of(model))}, sys.stdout)
