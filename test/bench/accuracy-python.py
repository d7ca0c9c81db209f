"""Classes the changed files of two releases with Python's own parser.

usage: accuracy-python.py <old-folder> <new-folder>
Prints JSON: [{path, structural, differences}]. A file that either side cannot parse has `structural: null`.
"""

import ast
import json
import sys
from collections import Counter
from pathlib import Path

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
BRANCHES = (ast.If, ast.Try, ast.With)


def last_name(node):
    if isinstance(node, ast.Call):
        return last_name(node.func)
    return getattr(node, "attr", None) or getattr(node, "id", "")


class Unions(ast.NodeTransformer):
    """Writes Optional[X] and Union[X, Y] with `|`."""

    def visit_Subscript(self, node):
        self.generic_visit(node)
        if last_name(node.value) == "Optional":
            members = [node.slice, ast.Constant(None)]
        elif last_name(node.value) == "Union":
            members = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        else:
            return node
        return ast.parse(" | ".join(map(ast.unparse, members)), mode="eval").body


def text(node):
    return "" if node is None else ast.unparse(Unions().visit(node))


def decorators(node):
    return "".join(f"@{text(decorator)} " for decorator in node.decorator_list)


def class_facts(node, scope):
    name = scope + node.name
    yield f"{decorators(node)}class {name}({', '.join(map(text, node.bases + node.keywords))})"
    is_enum = any(last_name(base).endswith(("Enum", "Flag")) for base in node.bases)
    yield from facts(node.body, name + ".", is_enum)
    is_positional = any(last_name(each) in ("dataclass", "NamedTuple") for each in node.decorator_list + node.bases)
    if is_positional:
        yield f"order {name}: {[text(each.target) for each in node.body if isinstance(each, ast.AnnAssign)]}"
    if is_enum:
        members = [each for each in node.body if isinstance(each, ast.Assign)]
        yield f"order {name}: {[text(each.targets[0]) for each in members if last_name(each.value) == 'auto']}"


def is_alias(value):
    """Without an annotation, only a `typing` form is surely a type and not a value."""
    if isinstance(value, ast.Subscript):
        return last_name(value.value) in ("Union", "Optional", "Callable", "Literal", "Tuple", "List", "Dict", "Type")
    return isinstance(value, ast.Call) and last_name(value) in ("TypeVar", "NewType", "ParamSpec")


def assignment_facts(node, scope, is_enum):
    annotation = text(getattr(node, "annotation", None))
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        if isinstance(target, (ast.Attribute, ast.Subscript)):
            yield f"statement {scope}{text(node)}"
        elif text(target) == "__all__" and isinstance(node.value, (ast.List, ast.Tuple)):
            yield f"__all__ = {sorted(map(text, node.value.elts))}"
        elif isinstance(node.value, ast.Lambda):
            yield f"def {scope}{text(target)}({text(node.value.args)})"
        else:
            is_type = annotation.endswith("TypeAlias") or (not scope and is_alias(node.value))
            value_counts = is_enum or is_type or (scope and annotation) or text(target) == "__all__"
            yield f"variable {scope}{text(target)}: {annotation} = {text(node.value) if value_counts else '...'}"


def branch_statements(node):
    is_main_guard = isinstance(node, ast.If) and text(node.test) == "__name__ == '__main__'"
    handled = [statement for handler in getattr(node, "handlers", []) for statement in handler.body]
    return ([] if is_main_guard else node.body) + handled + getattr(node, "orelse", []) + getattr(node, "finalbody", [])


def facts(statements, scope="", is_enum=False):
    """One line for each thing that is structure; their order does not count."""
    for node in statements:
        if isinstance(node, FUNCTIONS):
            keyword = "async def" if isinstance(node, ast.AsyncFunctionDef) else "def"
            yield f"{decorators(node)}{keyword} {scope}{node.name}({text(node.args)}) -> {text(node.returns)}"
        elif isinstance(node, ast.ClassDef):
            yield from class_facts(node, scope)
        elif isinstance(node, ast.Import):
            yield from (f"import {text(alias)}" for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"from {'.' * node.level}{node.module or ''} import {text(alias)}" for alias in node.names)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            yield from assignment_facts(node, scope, is_enum)
        elif isinstance(node, BRANCHES):
            yield from facts(branch_statements(node), scope, is_enum)
        elif not isinstance(node, ast.Pass) and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            yield f"statement {scope}{text(node)}"


def compare(old_source, new_source):
    try:
        old, new = (Counter(facts(ast.parse(source).body)) for source in (old_source, new_source))
    except (SyntaxError, ValueError) as error:
        return {"structural": None, "differences": [str(error)]}
    differences = [f"- {fact}" for fact in old - new] + [f"+ {fact}" for fact in new - old]
    return {"structural": bool(differences), "differences": differences}


def changed_files(old_folder, new_folder):
    for old in sorted(old_folder.rglob("*.py")):
        path = old.relative_to(old_folder)
        new = new_folder / path
        if old.is_file() and new.is_file() and old.read_bytes() != new.read_bytes():
            yield {"path": path.as_posix(), **compare(old.read_bytes(), new.read_bytes())}


if __name__ == "__main__":
    json.dump(list(changed_files(*map(Path, sys.argv[1:3]))), sys.stdout)
