"""Jinja for our own HTML templates: no sandbox, and shorter ways to call and to print.

It gives the same text as the stock environment, which a campaign's own templates are run in.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from types import FunctionType, MethodType

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

from journal.messages import Message
from projections.writing.typography import typeset

_LONGEST_REMEMBERED = 200  # characters
_escaped = lru_cache(maxsize=4096)(escape)


class _Context(Context):
    def call(self, callee: Callable[..., object], /, *given: object, **named: object) -> object:
        kind = type(callee)
        function = getattr(callee, "__func__", None) if kind is MethodType else callee
        if kind is Macro:
            given = self.eval_ctx, *given
        elif type(function) is not FunctionType or hasattr(function, "jinja_pass_arg"):
            return super().call(callee, *given, **named)
        named.pop("_block_vars", None)
        named.pop("_loop_vars", None)
        return callee(*given, **named)


class _Generator(CodeGenerator):
    def _output_child_pre(
        self, node: nodes.Expr, frame: Frame, finalize: CodeGenerator._FinalizeInfo
    ) -> None:
        if frame.eval_ctx.autoescape and not frame.eval_ctx.volatile and finalize.src:
            self.write("environment.printed((")
        else:
            super()._output_child_pre(node, frame, finalize)


class Trusted(Environment):
    context_class = _Context
    code_generator_class = _Generator

    @cached_property
    def lang(self) -> str:
        return str(self.globals["lang"])

    def printed(self, value: object) -> str:
        """Put into words and escaped, in place of `finalize` and then `escape`."""
        if isinstance(value, Message):
            value = typeset(value, self.lang)
        if type(value) is str and len(value) <= _LONGEST_REMEMBERED:
            return _escaped(value)
        if type(value) is Markup:
            return value
        return str(value) if type(value) is int else escape(value)
