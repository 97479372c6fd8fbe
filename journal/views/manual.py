"""The manual's pages, which ship inside the package."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import RenderableType

_FOLDER = Path(__file__).parent.with_name("docs")
PAGES = (
    *("capture", "app", "scores", "bets", "pooling", "import-export"),
    *("your-data", "commands", "speed", "architecture"),
)


def read(page: str) -> str:
    return (_FOLDER / f"{page}.md").read_text(encoding="utf-8")


def rendered(page: str, dark: bool = True) -> "RenderableType":
    from rich.markdown import Markdown

    return Markdown(read(page), "ansi_dark" if dark else "ansi_light", hyperlinks=False)


def title(page: str) -> str:
    return read(page).partition("\n")[0].removeprefix("# ")
