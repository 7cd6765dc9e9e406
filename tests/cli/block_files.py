"""Compressed textures for tests, made without the product. Their blocks are noise."""

import struct

import numpy as np


def blocks(width=16, height=16, levels=5, block_bytes=8):
    """The first levels of a chain. As DXT1 they have four colours, and so no holes."""
    count = sum(-(-max(1, width >> level) // 4) * -(-max(1, height >> level) // 4) for level in range(levels))
    data = np.random.default_rng(1).integers(0, 256, (count, block_bytes), np.uint8)
    data[:, 1] |= 0x80
    data[:, 3] &= 0x7F
    return data.tobytes()


def bioware_dds(levels=5):
    """16x16 DXT1."""
    return struct.pack("<4If", 16, 16, 3, 128, 1.0) + blocks(levels=levels)


def standard_dds(four_cc, width=16, height=16, levels=5, data=None):
    sizes = struct.pack("<4s7I44x", b"DDS ", 124, 0x21007, height, width, 0, 0, levels)
    pixel_format = struct.pack("<2I4s20xI16x", 32, 4, four_cc.encode(), 0x401008)
    return sizes + pixel_format + (data or blocks(width, height, levels, 8 if four_cc in ("DXT1", "ATI1") else 16))
