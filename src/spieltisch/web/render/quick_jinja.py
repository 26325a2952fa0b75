"""Jinja, less the overhead that made up half the time of drawing a board. The HTML is the same.

The one thing that it cannot do is call a function that is marked with `pass_context` or its like.
"""

import keyword
from collections.abc import MutableMapping
from typing import Any

import jinja2
import markupsafe
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context

# A variable of each rendering. What is imported without context, and so is kept, does not have it.
CONTEXTS = "<contexts>"


def escape(value: Any) -> str:
    """The result is only ever joined with others, so it need not be `Markup`, which is slow to make."""
    kind = type(value)
    if kind is str:
        if not ("&" in value or "<" in value or ">" in value or '"' in value or "'" in value):
            return value  # type: ignore[no-any-return]
    elif kind is markupsafe.Markup:
        return value  # type: ignore[no-any-return]
    elif kind is int:
        return str(value)
    elif kind is jinja2.Undefined:
        return ""
    return markupsafe.escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """As a plain call. Jinja would look at each callee, each time, to see if it wants the context."""
        unusual = node.dyn_args or node.dyn_kwargs or any(keyword.iskeyword(one.key) for one in node.kwargs)
        if forward_caller or unusual:
            return super().visit_Call(node, frame, forward_caller=forward_caller)
        self.visit(node.node, frame)
        self.write("(")
        for argument in (*node.args, *node.kwargs):
            self.visit(argument, frame)
            self.write(", ")
        return self.write(")")


class _Context(Context):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        if CONTEXTS in self.parent:
            self.parent[CONTEXTS].append(self)


class Environment(jinja2.Environment):
    code_generator_class = _Compiler
    context_class = _Context

    def render(self, template: str, variables: dict[str, Any]) -> str:
        """A context and its macros refer to each other. Parted, they leave the garbage collector no work."""
        contexts: list[Context] = []
        html = self.get_template(template).render(variables | {CONTEXTS: contexts})
        while contexts:
            contexts.pop().vars.clear()
        return html

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every import and every rendering goes through them, which is slow with Jinja's `ChainMap`."""
        return {**self.globals, **(d or {})}
