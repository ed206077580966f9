"""The README, the changelog and the manual, taken apart into examples, commands and links."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "fixtures/README.md", *sorted(DOCS.rglob("*.md"))]

FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^ *```\n", re.DOTALL | re.MULTILINE)
PROGRAMS = "apt|bash|curl|dice-companion|git|npm|pip|pipx|pytest|python3?|sudo|systemctl|uvx?|wine"
INLINE_COMMAND = re.compile(rf"(?!dice-companion recording )(?:{PROGRAMS}) .+|\.ci/\S*run\b.*")
"""All but the first line of a recording, which only looks like one."""


class Command(NamedTuple):
    line: str
    shown: str | None = None
    """Its output, where the page gives it."""


def name(page):
    return page.relative_to(ROOT).as_posix()


def fenced(page):
    """Each block's language and text."""
    found = FENCE.findall(page.read_text("utf-8"))
    return [(language, re.sub(f"(?m)^{indent}", "", text)) for indent, language, text in found]


def blocks(page, language):
    return [text for kind, text in fenced(page) if kind == language]


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def spans(page):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(page))]


def commands(page):
    """Those in the text, and then those in blocks, in order."""
    found = [Command(span) for span in spans(page) if INLINE_COMMAND.fullmatch(span)]
    for language, text in fenced(page):
        if language == "sh":
            lines = re.sub(r"(?m)(^| +)# .*| *\\\n *", " ", text).splitlines()
            found += [Command(line.strip()) for line in lines if line.strip()]
        elif language == "console":
            found += [Command(*part.split("\n", 1)) for part in re.split(r"(?m)^\$ ", text)[1:]]
    return found


def links(page):
    text = re.sub(r"`[^`]+`", "", prose(page))
    found = re.findall(r"""(?:\]\(|^\[[^\]]+\]: +|\b(?:src|href)=["'])([^\s)"']+)""", text, re.MULTILINE)
    return [link for link in found if not re.match(r"https?://", link)]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"\]\(.*?\)|[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
