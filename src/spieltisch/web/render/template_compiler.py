"""Turns a Jinja template into a plain Python function, which draws the same HTML in a third of the time.

It knows the statements that boards and regions use, and takes `a.b` for an attribute and `a[b]` for an item.
With anything else the function raises, and the caller lets Jinja draw, or say what is wrong and where.
"""

import contextlib
import itertools
import keyword
from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

import jinja2
from jinja2 import nodes

from spieltisch.web.render.escaping import concat, escape, markup

# From the variables to the HTML or, for an import, to what the template defines.
Compiled = Callable[[dict[str, Any], bool], Any]

COMPARISONS = {"eq": "==", "ne": "!=", "gt": ">", "gteq": ">=", "lt": "<", "lteq": "<=", "notin": "not in"}
LOOP = {
    "index0": "{n}",
    "index": "({n} + 1)",
    "first": "({n} == 0)",
    "last": "({n} + 1 == _len({items}))",
    "length": "_len({items})",
    "revindex": "(_len({items}) - {n})",
}


class Templates:
    """Those of an environment that escapes everything."""

    def __init__(self, jinja: jinja2.Environment) -> None:
        self.jinja = jinja
        self.compiled = cache(self._compile)
        self._helpers = {
            "_escape": escape,
            "_markup": markup,
            "_concat": concat,
            "_len": len,
            "_list": list,
            "_numbered": enumerate,
            "_missing": jinja2.StrictUndefined(),
            "_nothing": jinja2.Undefined(),
            "_template": self.compiled,
            "_module": cache(lambda name: self.compiled(name)({}, True)),
        }

    def render(self, name: str, variables: dict[str, Any]) -> str:
        html: str = self.compiled(name)(variables, False)
        return html

    def _compile(self, name: str) -> Compiled:
        assert self.jinja.loader
        tree = self.jinja.parse(self.jinja.loader.get_source(self.jinja, name)[0])
        writer = _Writer(self.jinja, dict(self._helpers))
        try:
            source = writer.template(tree)
        except NotImplementedError:
            source = "def draw(_variables, _imported): raise NotImplementedError"
        exec(compile(source, f"<{name}>", "exec"), writer.namespace)
        return writer.namespace["draw"]  # type: ignore[no-any-return]


def _assigned(body: Sequence[nodes.Node]) -> Iterator[str]:
    """In this scope itself. Of the statements with a body, only `if` opens none."""
    for node in body:
        match node:
            case nodes.Assign(target=target) | nodes.AssignBlock(target=target):
                yield from _targets(target)
            case nodes.Macro(name=name):
                yield name
            case nodes.FromImport():
                yield from (ours for _, ours in _imported_names(node))
            case nodes.If():
                yield from _assigned([*node.body, *node.elif_, *node.else_])


def _imported_names(node: nodes.FromImport) -> list[tuple[str, str]]:
    return [(name, name) if isinstance(name, str) else name for name in node.names]


def _targets(node: nodes.Node) -> list[str]:
    return [node.name] if isinstance(node, nodes.Name) else [one.name for one in node.find_all(nodes.Name)]


def _parameter(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


class _Writer:
    def __init__(self, jinja: jinja2.Environment, namespace: dict[str, Any]) -> None:
        self.jinja = jinja
        self.namespace = namespace
        self.lines: list[str] = []
        self.depth = 1
        # Python's names for the template's: for those that it is given, and for its own in each scope.
        self.given: dict[str, str] = {}
        self.names: ChainMap[str, str] = ChainMap()
        self.loop: dict[str, str] = {}
        self.out = "_out"
        self.numbers = itertools.count()

    def template(self, tree: nodes.Template) -> str:
        body = [node for node in tree.body if not self.imported_once(node)]
        with self.scope(body):
            self.statements(body)
            self.line(f"return {self.own_variables()} if _imported else ''.join(_out)")
        given = []
        for name, ours in self.given.items():
            self.namespace[f"{ours}_else"] = self.jinja.globals.get(name, self.namespace["_missing"])
            given.append(f" {ours} = _variables.get({name!r}, {ours}_else)")
        return "\n".join(["def draw(_variables, _imported):", " _out = []", *given, *self.lines])

    def imported_once(self, node: nodes.Node) -> bool:
        """What is imported without context is the same for every drawing."""
        match node:
            case nodes.FromImport(template=nodes.Const(value=template), with_context=False):
                for theirs, ours in _imported_names(node):
                    self.names[ours] = self.fresh(ours)
                    self.namespace[self.names[ours]] = self.namespace["_module"](template)[theirs]
                return True
        return False

    def line(self, text: str) -> None:
        self.lines.append(" " * self.depth + text)

    def fresh(self, name: str) -> str:
        return f"_{next(self.numbers)}_{name}"

    def name(self, name: str) -> str:
        if name in ("loop", "caller", "varargs", "kwargs", "self", "super") and name not in self.names:
            raise NotImplementedError(name)
        return self.names.get(name) or self.given.setdefault(name, f"_given_{name}")

    def own_variables(self) -> str:
        return "{" + ", ".join(f"{name!r}: {ours}" for name, ours in self.names.items()) + "}"

    @contextlib.contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.line(head)
        self.depth += 1
        self.line("pass")
        yield
        self.depth -= 1

    @contextlib.contextmanager
    def scope(self, body: Sequence[nodes.Node], bound: dict[str, str] | None = None) -> Iterator[None]:
        """What the body assigns begins with its value from outside, and stays inside."""
        own = dict(bound or {})
        for name in _assigned(body):
            if name not in own:
                own[name] = self.fresh(name)
                self.line(f"{own[name]} = {self.name(name)}")
        self.names = self.names.new_child(own)
        yield
        self.names = self.names.parents

    def captured(self, body: Sequence[nodes.Node]) -> str:
        outer, self.out = self.out, self.fresh("out")
        self.line(f"{self.out} = []")
        self.statements(body)
        inner, self.out = self.out, outer
        return f"_markup({inner})"

    def statements(self, body: Sequence[nodes.Node]) -> None:
        for node in body:
            self.statement(node)

    def statement(self, node: nodes.Node) -> None:
        match node:
            case nodes.Output(nodes=[only]):
                self.line(f"{self.out}.append({self.shown(only)})")
            case nodes.Output(nodes=parts):
                self.line(f"{self.out} += ({', '.join(map(self.shown, parts))})")
            case nodes.If():
                for word, branch in zip(
                    itertools.chain(["if"], itertools.repeat("elif")), [node, *node.elif_], strict=False
                ):
                    with self.block(f"{word} {self.value(branch.test)}:"):
                        self.statements(branch.body)
                with self.block("else:"):
                    self.statements(node.else_)
            case nodes.For(else_=[], recursive=False):
                self.for_loop(node)
            case nodes.Assign():
                self.line(f"{self.value(node.target)} = {self.value(node.node)}")
            case nodes.AssignBlock(filter=None):
                with self.scope(node.body):
                    text = self.captured(node.body)
                self.line(f"{self.value(node.target)} = {text}")
            case nodes.Macro():
                self.macro(node)
            case nodes.Include(ignore_missing=False, with_context=True):
                self.line(f"{self.out}.append({self.drawn(node.template, imported=False)})")
            case nodes.FromImport(with_context=True):
                self.line(f"_defined = {self.drawn(node.template, imported=True)}")
                for theirs, ours in _imported_names(node):
                    self.line(f"{self.name(ours)} = _defined[{theirs!r}]")
            case _:
                raise NotImplementedError(node)

    def drawn(self, template: nodes.Expr, imported: bool) -> str:
        return f"_template({self.value(template)})(_variables | {self.own_variables()}, {imported})"

    def for_loop(self, node: nodes.For) -> None:
        items, bound = self.value(node.iter), {name: self.fresh(name) for name in _targets(node.target)}
        with self.scope([], bound):
            target = self.value(node.target)
            if node.test:
                items = f"[{target} for {target} in {items} if {self.value(node.test)}]"
        outer, self.loop = self.loop, {"n": self.fresh("n"), "items": self.fresh("items")}
        if any(one.name == "loop" for one in node.find_all(nodes.Name)):
            self.line(f"{self.loop['items']} = _list({items})")
            target, items = f"{self.loop['n']}, {target}", f"_numbered({self.loop['items']})"
        with self.block(f"for {target} in {items}:"), self.scope(node.body, bound):
            self.statements(node.body)
        self.loop = outer

    def macro(self, node: nodes.Macro) -> None:
        bound = {one.name: _parameter(one.name) for one in node.args}
        head = f"def {self.name(node.name)}({', '.join(f'{one}=_missing' for one in bound.values())}):"
        with self.block(head), self.scope(node.body, bound):
            for one, default in zip(node.args[len(bound) - len(node.defaults) :], node.defaults, strict=True):
                self.line(f"if {bound[one.name]} is _missing: {bound[one.name]} = {self.value(default)}")
            self.line(f"return {self.captured(node.body)}")

    def shown(self, node: nodes.Expr | None) -> str:
        match node:
            case None:
                return "''"
            case nodes.TemplateData(data=text):
                return repr(text)
            case nodes.Const(value=value):
                return repr(str(escape(value)))
            case nodes.CondExpr():
                return f"({self.shown(node.expr1)} if {self.value(node.test)} else {self.shown(node.expr2)})"
        return f"_escape({self.value(node)})"

    def value(self, node: nodes.Node | None) -> str:
        value = self.value
        match node:
            case nodes.Name():
                return self.name(node.name)
            case nodes.Const():
                return f"({node.value!r})"
            case nodes.Getattr(node=nodes.Name(name="loop")) if self.loop and node.attr in LOOP:
                return LOOP[node.attr].format(**self.loop)
            case nodes.Getattr() if not keyword.iskeyword(node.attr):
                return f"{value(node.node)}.{node.attr}"
            case nodes.Getitem():
                return f"{value(node.node)}[{value(node.arg)}]"
            case nodes.Slice():
                return ":".join(value(part) if part else "" for part in (node.start, node.stop, node.step))
            case nodes.Tuple():
                return f"({''.join(f'{value(item)}, ' for item in node.items)})"
            case nodes.List():
                return f"[{', '.join(map(value, node.items))}]"
            case nodes.Dict():
                return "{" + ", ".join(f"{value(pair.key)}: {value(pair.value)}" for pair in node.items) + "}"
            case nodes.CondExpr():
                otherwise = value(node.expr2) if node.expr2 else "_nothing"
                return f"({value(node.expr1)} if {value(node.test)} else {otherwise})"
            case nodes.BinExpr():
                return f"({value(node.left)} {node.operator} {value(node.right)})"
            case nodes.UnaryExpr():
                return f"({node.operator} {value(node.node)})"
            case nodes.Compare():
                others = (f"{COMPARISONS.get(one.op, one.op)} {value(one.expr)}" for one in node.ops)
                return f"({value(node.expr)} {' '.join(others)})"
            case nodes.Concat():
                return f"_concat(({', '.join(map(value, node.nodes))}))"
            case nodes.Call():
                return f"{value(node.node)}({self.arguments(node)})"
            case nodes.Test(name="none"):
                return f"({value(node.node)} is None)"
            case nodes.Filter() | nodes.Test():
                return f"{self.helper(node)}({value(node.node)}, {self.arguments(node)})"
        raise NotImplementedError(node)

    def arguments(self, node: nodes.Call | nodes.Filter | nodes.Test) -> str:
        if node.dyn_args or any(keyword.iskeyword(str(one.key)) for one in node.kwargs):
            raise NotImplementedError(node)
        named = [f"{one.key}={self.value(one.value)}" for one in node.kwargs]
        more = [f"**{self.value(node.dyn_kwargs)}"] if node.dyn_kwargs else []
        return ", ".join([*map(self.value, node.args), *named, *more])

    def helper(self, node: nodes.Filter | nodes.Test) -> str:
        """Some of Jinja's want its context, but only for the settings."""
        function: Any = (self.jinja.filters if isinstance(node, nodes.Filter) else self.jinja.tests)[
            node.name
        ]
        if wanted := getattr(function, "jinja_pass_arg", None):
            context = self.jinja.from_string("").new_context()
            first = {"context": context, "eval_context": context.eval_ctx, "environment": self.jinja}
            function = partial(function, first[wanted.name])
        self.namespace[name := self.fresh("helper")] = function
        return name
