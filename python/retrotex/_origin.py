"""Where a texture came from, which decides what it is for."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace

from . import _core
from ._records import Purpose, Role


@dataclass(frozen=True)
class Origin:
    """Opening a texture reads no models, so the full answer waits until something asks for it."""

    path: str
    role_without_references: Role
    # A texture that was opened alone has none: each would keep a listing of its whole archive or project alive.
    listed: _core.Input | None = None
    # Set in a pickle, since another process may not see the same files.
    settled: Purpose | None = None

    def purpose(self, texture: _core.Texture) -> Purpose:
        return self.settled or self._input().purpose(texture)

    def detached(self, texture: _core.Texture) -> Origin:
        return replace(self, listed=None, settled=self.purpose(texture))

    def context(self, options: Mapping[str, object]) -> _core.Context:
        context = _core.Context()
        # Only a game's rules use the models, and only colours need the palettes nearby.
        if options.get("game") is None and options.get("colours") is None:
            context.role = self.role_without_references
        else:
            context.origin = self._input()
            context.role = self.settled.role if self.settled else None
        return context

    def _input(self) -> _core.Input:
        if self.listed:
            return self.listed
        path = os.fsencode(self.path)
        textures = [listed for listed in _core.list_inputs([path], []) if listed.is_texture()]
        return textures[0] if len(textures) == 1 else _core.Input(path)
