"""The capture line is drawn, and previews what is typed, before the slow libraries load."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize("module", ["tui.app", "parsing.typed", "views.questions.readings"])
def test_the_first_frame_loads_no_slow_library(module):
    script = f"import sys, journal.{module}; print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"sqlmodel", "numpy", "plotext"} & set(ran.stdout.split())
