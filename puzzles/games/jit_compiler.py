"""numba's compiler, without the work that kernels of plain loops over integers do not need."""

from copy import copy
from functools import cache
from typing import Any

from numba.core import codegen, compiler, lowering, typed_passes, types, untyped_passes
from numba.core.compiler import Compiler as Compiler
from numba.core.compiler_machinery import register_pass
from numba.core.registry import cpu_target

_NEEDLESS = (
    untyped_passes.InlineClosureLikes,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    untyped_passes.DeadBranchPrune,
    typed_passes.NopythonRewrites,
)
"""They serve closures, comprehensions, array expressions and code that branches on types."""


def _remember_operators(typing: Any) -> None:
    """Type inference asks what `int64 + int64` is for each sum and on each pass, and tries every template."""
    resolve = typing.resolve_function_type
    remembered = cache(lambda function, arguments: resolve(function, arguments, {}))

    def resolve_once(function: Any, arguments: Any, keywords: Any) -> Any:
        if getattr(function, "__module__", "") == "_operator" and all(map(_is_whole, arguments)):
            return remembered(function, tuple(map(types.unliteral, arguments)))  # type: ignore[attr-defined]
        return resolve(function, arguments, keywords)

    typing.resolve_function_type = resolve_once


def _is_whole(kind: Any) -> bool:
    return isinstance(kind, types.Integer | types.Boolean)


_remember_operators(cpu_target.typing_context)


class _Lower(lowering.Lower):  # type: ignore[misc]
    def lower_binop(self, result: Any, expression: Any, operator: Any) -> Any:
        """numba would work out the operator's type again, in the hope of a version for constants."""
        signature = self.fndesc.calltypes[expression]
        if not all(map(_is_whole, signature.args)):
            return super().lower_binop(result, expression, operator)
        operands = [
            self.context.cast(self.builder, self.loadvar(operand.name), self.typeof(operand.name), kind)
            for operand, kind in zip((expression.lhs, expression.rhs), signature.args, strict=True)
        ]
        try:
            emit = self.context.get_function(operator, signature, _firstcall=False)
        except NotImplementedError:
            return super().lower_binop(result, expression, operator)
        return self.context.cast(self.builder, emit(self.builder, operands), signature.return_type, result)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "puzzles_lowering"
    lowering_class = _Lower


class _Whole(codegen.JITCodeLibrary):  # type: ignore[misc]
    """With no reference counts to prune between them, one round of optimisation does the work of two."""

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _Part(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into a kernel, which then optimises and assembles the whole once."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """With no machine code, there is no place for numba to note the function's Python globals."""
        unbound = copy(self._codegen)
        unbound.set_env = lambda name, environment: None
        return unbound


class BareCompiler(compiler.Compiler):  # type: ignore[misc]
    """For a kernel that makes no array."""

    library: type = _Whole

    def define_pipelines(self) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        self.state.library.enable_object_caching()
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, name)
            for step, name in pipeline.passes
            if step not in _NEEDLESS
        ]
        pipeline.finalize()
        return [pipeline]


class PartCompiler(BareCompiler):
    """For a helper."""

    library = _Part
