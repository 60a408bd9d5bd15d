"""Print, as JSON, what Python's own parser sees in the files named on the command line."""

import ast
import hashlib
import json
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def definitions(node: ast.AST) -> Iterator[Definition]:
    """Yield the functions and classes under a node, but none that is local to a function."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Definition):
            yield child
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef):
            yield from definitions(child)


def code_digest(tree: ast.Module) -> str:
    """Remove a module's docstrings, and return a digest of the rest."""
    for node in ast.walk(tree):
        if isinstance(node, Definition) and ast.get_docstring(node) is not None:
            del node.body[0]
    return hashlib.sha256(ast.dump(tree).encode()).hexdigest()


def main(paths: list[str]) -> None:
    """Print the code, errors and documented definitions of each file."""
    code: dict[str, str] = {}
    errors: list[str] = []
    documented: list[dict[str, str | int]] = []
    for path in paths:
        # An invalid escape in a docstring is only a warning, for now.
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                tree = ast.parse(Path(path).read_bytes(), path)
            except SyntaxError as error:
                errors.append(f"{path}: {error.msg}")
                continue
        errors.extend(f"{path}: {warning.message}" for warning in caught)
        documented.extend(
            {"path": path, "name": node.name, "line": node.lineno}
            for node in definitions(tree)
            if ast.get_docstring(node)
        )
        code[path] = code_digest(tree)
    json.dump({"code": code, "errors": errors, "documented": documented}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1:])
