"""scripts/check-packages also runs these tests on the Windows program, under Wine."""

import os

import pytest

UNDER_WINE = "RETROTEX_UNDER_WINE" in os.environ


def posix_only(what):
    return pytest.mark.skipif(UNDER_WINE, reason=f"Windows has no {what}")
