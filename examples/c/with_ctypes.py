"""Calls the C API as a language with no C compiler would: by declaring its structs and functions.

usage: with_ctypes.py LIBRARY TEXTURE OUTPUT [OPTION=VALUE]...

Python programs are better served by the retrotex package. This one is a model for C#, Rust or Nim.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import CDLL, POINTER, Structure, byref, c_char_p, c_int32, c_int64, c_size_t, c_void_p, cast, string_at
from pathlib import Path
from typing import Any


class Bytes(Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t)]


class File(Structure):
    _fields_ = [("content", Bytes), ("name", c_char_p), ("txi", Bytes)]


class Error(Structure):
    _fields_ = [*((name, c_char_p) for name in ("code", "severity", "message", "remedy")), ("offset", c_int64)]


class Output(Structure):
    """The library allocates it, so the fields after the last that you use may be left out."""

    _fields_ = [("file", Bytes)]


class Library:
    def __init__(self, path: str) -> None:
        self.functions = CDLL(path)

    def call(self, name: str, *arguments: object) -> None:
        """Calls a function that can fail, and turns a failure into an exception."""
        function, error = self.functions[f"retrotex_{name}"], POINTER(Error)()
        function.restype = c_int32
        if result := function(*arguments, byref(error)):
            text = f"{error[0].code.decode()}: {error[0].message.decode(errors='replace')}" if error else ""
            self.free("error", error)
            raise RuntimeError(result, text)

    def free(self, kind: str, handle: object) -> None:
        function = self.functions[f"retrotex_{kind}_free"]
        function.restype = None
        function(handle)

    @contextmanager
    def owned(self, kind: str, name: str, *arguments: object) -> Iterator[Any]:
        """Calls a function that makes an object, and frees the object afterwards."""
        handle = c_void_p()
        self.call(name, *arguments, byref(handle))
        try:
            yield handle
        finally:
            self.free(kind, handle)

    def convert(self, content: bytes, name: str, options: dict[str, str]) -> bytes:
        file = File(Bytes(cast(c_char_p(content), c_void_p), len(content)), name.encode())
        with self.owned("options", "options_new") as chosen:
            for option, value in options.items():
                self.call("options_set", chosen, option.encode(), value.encode())
            with self.owned("texture", "open", byref(file), chosen) as texture:
                with self.owned("output", "convert", texture, chosen) as output:
                    converted = cast(output, POINTER(Output))[0].file
                    return string_at(converted.data, converted.size)


if __name__ == "__main__":
    library, source, destination, *words = sys.argv[1:]
    settings = {option: value for option, _, value in (word.partition("=") for word in words)}
    Path(destination).write_bytes(Library(library).convert(Path(source).read_bytes(), source, settings))
