"""Copies the docstrings of the installed native module into its stub, where editors find them.

Run it after changing a documentation comment in `src/`; a test fails until then.
"""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

from ptxkit import _native

STUB = Path(__file__).parent / "python/ptxkit/_native.pyi"
HEADER = (
    "# The types are written here. The docstrings are copied from `src/` by `document_stub.py`.\n\n"
)


def document(body: list[ast.stmt], owner: object) -> None:
    """Gives each public class and function of a body the docstring that it has at run time."""
    for node in body:
        if not isinstance(node, ast.ClassDef | ast.FunctionDef) or node.name.startswith("_"):
            continue
        runtime = getattr(owner, node.name)
        members = [member for member in node.body if not isinstance(member, ast.Expr)]
        node.body = [ast.Expr(ast.Constant(inspect.getdoc(runtime))), *members]
        document(members, runtime)


def main() -> None:
    stub = ast.parse(STUB.read_text(encoding="utf-8"))
    document(stub.body, _native)
    STUB.write_text(HEADER + ast.unparse(stub), encoding="utf-8")
    for command in (["check", "--select", "I", "--fix"], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *command, "--quiet", STUB], check=True)


if __name__ == "__main__":
    main()
