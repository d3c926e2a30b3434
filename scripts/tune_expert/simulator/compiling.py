"""Lets compiled code call the expert's features, which import nothing of Numba."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core.runtime import nrtdynmod
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import intrinsic, overload_method, register_jitable

from games.bots.expert import features

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(function, error_model="numpy"))


def _count_ones(_typing: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, values: builder.ctpop(values[0])


def _copy_into(_typing: Any, row: Any, numbers: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        start = context.make_array(row)(context, builder, values[0]).data
        for index in range(len(numbers)):
            number = builder.extract_value(values[1], index)
            number = context.cast(builder, number, numbers[index], row.dtype)
            builder.store(number, builder.gep(start, [context.get_constant(numba.intp, index)]))

    return numba.void(row, numbers), generate


copy_into: Any = intrinsic(_copy_into)
"""A tuple into an array of its length. Numba's own copy takes time in the square of the length."""


def _plain_counter(module: Any, op: str, ordering: str) -> Any:
    word = ir.IntType(64)
    function = ir.Function(module, ir.FunctionType(word, [word.as_pointer()]), f"nrt_atomic_{op}")
    builder, (address,) = ir.IRBuilder(function.append_basic_block()), function.args
    count = getattr(builder, op)(builder.load(address), word(1))
    builder.store(count, address)
    builder.ret(count)
    return function


def _teach_numba() -> None:
    # No list is shared between threads, and counting references atomically triples the time.
    nrtdynmod._define_atomic_inc_dec = _plain_counter
    count_ones: Any = intrinsic(_count_ones)
    count_zeros: Any = leading_zeros
    integer = numba.types.Integer
    overload_method(integer, "bit_count")(lambda bits: lambda bits: count_ones(bits + 0))
    overload_method(integer, "bit_length")(lambda bits: lambda bits: 64 - count_zeros(bits + 0))
    for found in pkgutil.iter_modules(features.__path__, f"{features.__name__}."):
        for function in vars(importlib.import_module(found.name)).values():
            if inspect.isfunction(function) and function.__module__ == found.name:
                register_jitable(error_model="numpy", forceinline=True)(function)


_teach_numba()
