"""Jinja with less ceremony. Drawing boards is most of what a busy server does."""

import operator
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

# Numbers and markup need no escaping, and most texts come again and again.
_escaped_text = lru_cache(maxsize=20_000)(escape)


def escaped(value: Any) -> str:
    kind = type(value)
    if kind is str:
        return _escaped_text(value)
    return value if kind is Markup else str(value) if kind is int else escape(value)


def remembered(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """For a macro in a file that is imported without context, and so depends on its arguments alone."""
    return lru_cache(maxsize=2000, typed=True)(macro)


class Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape, call = environment.escaped, environment.call_directly")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Nothing that our templates call asks for the context."""
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class QuickEnvironment(Environment):
    code_generator_class = Generator
    escaped = staticmethod(escaped)
    call_directly = operator.call

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering and each import copies them, which is slow from Jinja's `ChainMap`."""
        return {**self.globals, **(d or {})}
