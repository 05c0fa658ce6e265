"""Reads an OpenEXR file of 32-bit floats in ZIP blocks, as the format's specification has it."""
from __future__ import annotations

import itertools
import struct
import zlib
from pathlib import Path

Rows = list[list[tuple[float, ...]]]

MAGIC_AND_VERSION = b"v/1\x01\x02\0\0\0"
FLOAT, ZIP, ROWS_PER_BLOCK = 2, b"\x03", 16


def unzip(packed: bytes) -> bytes:
    """The bytes were split into even and odd ones, and stored as differences from 128."""
    steps = list(zlib.decompress(packed))
    halves = list(itertools.accumulate(steps, lambda before, step: (before + step - 128) % 256))
    plain = bytearray(len(halves))
    plain[0::2], plain[1::2] = halves[:len(halves) // 2], halves[len(halves) // 2:]
    return bytes(plain)


def read_exr(path: Path) -> Rows:
    """Red, green and blue, with the top row first."""
    data = path.read_bytes()
    assert data.startswith(MAGIC_AND_VERSION)
    rest, header = data[len(MAGIC_AND_VERSION):], {}
    while rest[0]:
        name, _, rest = rest.split(b"\0", 2)
        end = 4 + struct.unpack_from("<i", rest)[0]
        header[name], rest = rest[4:end], rest[end:]
    assert header[b"channels"] == b"".join(
        struct.pack("<2si4xii", name, FLOAT, 1, 1) for name in (b"B", b"G", b"R")) + b"\0"
    assert header[b"compression"] == ZIP and header[b"dataWindow"] == header[b"displayWindow"]
    width, height = (last + 1 for last in struct.unpack("<8xii", header[b"dataWindow"]))
    rows: Rows = []
    for offset in struct.unpack_from(f"<{-(-height // ROWS_PER_BLOCK)}Q", rest, 1):
        first_row, size = struct.unpack_from("<ii", data, offset)
        assert first_row == len(rows)
        block = data[offset + 8:offset + 8 + size]
        if size < 12 * width * min(ROWS_PER_BLOCK, height - first_row):
            block = unzip(block)
        for row in struct.iter_unpack(f"<{3 * width}f", block):
            rows.append(list(zip(row[2 * width:], row[width:2 * width], row[:width])))
    assert len(rows) == height
    return rows
