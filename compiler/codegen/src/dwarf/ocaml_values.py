"""Shows OCaml values in gdb. mlc puts this script in each object made with -O0 -g.

A variable's type is a typedef of a typedef whose name is "ocaml " and a description in JSON:
a list of a kind and its arguments, such as ["list", ["int"]]. The kind "named" has the key of
another such typedef, which describes a record or a variant.
"""

from __future__ import annotations

import json
import struct
from typing import Any, Iterable, Iterator

import gdb

Description = list[Any]

PREFIX = "ocaml "
ANY: Description = ["any"]
FORCING, LAZY, CLOSURE, OBJECT, FORWARD = 244, 246, 247, 248, 250
STRING, DOUBLE, DOUBLE_ARRAY = 252, 253, 254
DEEPEST = 20
LONGEST_NAME = 1000
ESCAPES = {8: "\\b", 9: "\\t", 10: "\\n", 13: "\\r", 92: "\\\\"}


def description_of(typedef: gdb.Type) -> Description | None:
    name = typedef.target().name if typedef.code == gdb.TYPE_CODE_TYPEDEF else None
    return json.loads(name[len(PREFIX) :]) if name and name.startswith(PREFIX) else None


def substitute(description: Any, arguments: list[Description]) -> Any:
    if not isinstance(description, list):
        return description
    if len(description) == 2 and description[0] == "param" and isinstance(description[1], int):
        return arguments[description[1]]
    return [substitute(part, arguments) for part in description]


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address % 2**64, size))


def field(block: int, index: int, layout: str = "q") -> Any:
    return struct.unpack_from(layout, read(block + 8 * index, 8))[0]


def tag_of(block: int) -> int:
    return field(block, -1, "B")


def size_of(block: int) -> int:
    return field(block, -1, "Q") >> 10


def contents(string: int, most: int) -> tuple[bytes, bool]:
    """At most that many bytes, and whether there are more."""
    last = 8 * size_of(string) - 1
    length = last - read(string + last, 1)[0]
    return read(string, min(length, most)) if length else b"", length > most


def quoted(text: bytes, quote: str) -> str:
    def escape(byte: int) -> str:
        if byte == ord(quote):
            return "\\" + quote
        return ESCAPES.get(byte, chr(byte) if 32 <= byte < 127 else f"\\{byte:03}")

    return quote + "".join(map(escape, text)) + quote


def float_text(number: float) -> str:
    return repr(number).removesuffix("0") if repr(number).endswith(".0") else repr(number)


def applied(name: str, arguments: list[str]) -> str:
    text = ", ".join(arguments)
    is_atom = text[:1] in '([{"\'<' or (" " not in text and not text.startswith("-"))
    return f"{name} {text}" if len(arguments) == 1 and is_atom else f"{name} ({text})"


class Writer:
    """Has a method for each kind of description. `set print elements` bounds the output."""

    def __init__(self) -> None:
        self.limit = gdb.parameter("print elements") or 10_000
        self.budget = self.limit
        self.depth = 0

    def show(self, value: int, description: Description) -> str:
        self.budget -= 1
        if self.budget < 0 or self.depth > DEEPEST:
            return "..."
        self.depth += 1
        text = getattr(self, "show_" + description[0])(value, *description[1:])
        self.depth -= 1
        return text

    def items(self, texts: Iterable[str]) -> list[str]:
        shown = []
        for text in texts:
            shown.append(text)
            if self.budget < 0:
                break
        return shown

    def fields(self, block: int, types: list[Description]) -> list[str]:
        return self.items(self.show(field(block, i), kind) for i, kind in enumerate(types))

    def untyped_fields(self, block: int, first: int) -> list[str]:
        return self.items(self.show(field(block, i), ANY) for i in range(first, size_of(block)))

    def show_int(self, value: int) -> str:
        return str(value >> 1)

    def show_char(self, value: int) -> str:
        return quoted(bytes([value >> 1 & 255]), "'")

    def show_float(self, value: int) -> str:
        return float_text(field(value, 0, "d"))

    def show_boxed(self, value: int, layout: str, suffix: str) -> str:
        return f"{field(value, 1, layout)}{suffix}"

    def show_string(self, value: int) -> str:
        text, has_more = contents(value, self.limit)
        return quoted(text, '"') + ("..." if has_more else "")

    def show_opaque(self, _: int, name: str) -> str:
        return f"<{name}>"

    def show_tuple(self, value: int, types: list[Description]) -> str:
        return "(" + ", ".join(self.fields(value, types)) + ")"

    def show_list(self, value: int, element: Description) -> str:
        def elements(cell: int) -> Iterator[str]:
            while cell & 1 == 0:
                yield self.show(field(cell, 0), element)
                cell = field(cell, 1)

        return "[" + "; ".join(self.items(elements(value))) + "]"

    def show_array(self, value: int, element: Description) -> str:
        indices = range(size_of(value))
        if tag_of(value) == DOUBLE_ARRAY:
            texts = (self.show(value + 8 * index, ["float"]) for index in indices)
        else:
            texts = (self.show(field(value, index), element) for index in indices)
        return "[|" + "; ".join(self.items(texts)) + "|]"

    def show_lazy(self, value: int, result: Description) -> str:
        tag = None if value & 1 else tag_of(value)
        if tag in (LAZY, FORCING):
            return "<lazy>"
        return applied("lazy", [self.show(field(value, 0) if tag == FORWARD else value, result)])

    def show_extension(self, value: int) -> str:
        constructor = value if tag_of(value) == OBJECT else field(value, 0)
        name = contents(field(constructor, 0), LONGEST_NAME)[0].decode(errors="replace")
        return name if constructor == value else applied(name, self.untyped_fields(value, 1))

    def show_tags(self, value: int, cases: list[Description]) -> str:
        number = (value if value & 1 else field(value, 0)) >> 1
        for name, code, argument in cases:
            if code == number and value & 1:
                return "`" + name
            if code == number:
                return applied("`" + name, [self.show(field(value, 1), argument or ANY)])
        return self.show_any(value)

    def show_named(self, value: int, key: str, arguments: list[Description]) -> str:
        kind, *rest = substitute(description_of(gdb.lookup_type(key)), arguments)
        return getattr(self, "show_" + kind)(value, *rest)

    def show_record(self, value: int, names: list[str], types: list[Description]) -> str:
        if tag_of(value) == DOUBLE_ARRAY:
            texts = [self.show_float(value + 8 * index) for index in range(len(names))]
        else:
            texts = self.fields(value, types)
        return "{" + "; ".join(f"{name} = {text}" for name, text in zip(names, texts)) + "}"

    def show_variant(self, value: int, constants: list[str], blocks: list[Description]) -> str:
        if value & 1:
            return constants[value >> 1]
        name, labels, types = blocks[tag_of(value)]
        if labels:
            return f"{name} {self.show_record(value, labels, types)}"
        return applied(name, self.fields(value, types))

    def show_any(self, value: int) -> str:
        """Of an abstract or unknown type: all that the representation tells."""
        if value & 1:
            return self.show_int(value)
        tag = tag_of(value)
        if tag == STRING:
            return self.show_string(value)
        if tag == DOUBLE:
            return self.show_float(value)
        if tag == DOUBLE_ARRAY:
            return self.show_array(value, ANY)
        if tag >= FORCING:
            return {CLOSURE: "<fun>", OBJECT: "<obj>", LAZY: "<lazy>"}.get(tag, "<abstr>")
        return (f"<tag {tag}>" if tag else "") + f"({', '.join(self.untyped_fields(value, 0))})"


class Printer:
    def __init__(self, value: gdb.Value, description: Description) -> None:
        self.value, self.description = value, description

    def to_string(self) -> str:
        word = int(self.value)
        if self.description == ["char"]:
            word = 2 * word + 1
        try:
            return Writer().show(word - (word >> 63 << 64), self.description)
        except (gdb.MemoryError, IndexError):
            return f"<not a value: {word:#x}>"


def find_printer(value: gdb.Value) -> Printer | None:
    description = description_of(value.type)
    return Printer(value, description) if description else None


(gdb.current_objfile() or gdb).pretty_printers.append(find_printer)
