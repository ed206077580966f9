"""The manual's links lead somewhere, its examples work, and it stays short."""

import doctest
import re

import pytest

from companion.rules import own_card, read_transcript
from companion.settings import load_settings
from tests.docs.manual import DOCS, PAGES, ROOT, anchors, blocks, commands, fenced, links, name, spans

CARDS = DOCS / "tinker/cards.md"
PACKAGES = ".", "companion", "companion/web/static", "vision"


def examples(language):
    pages = [page for page in PAGES if page != CARDS]
    return [pytest.param(text, id=name(page)) for page in pages for text in blocks(page, language)]


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_anchors_and_pictures_resolve(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_the_index_and_the_readme_lead_to_every_page():
    for index in (ROOT / "README.md", DOCS / "README.md"):
        reached = {index.parent / link.partition("#")[0] for link in links(index)}
        assert [name(page) for page in DOCS.glob("*/*.md") if page not in reached] == []


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_source_files_that_are_named_exist(page):
    paths = [span for span in spans(page) if re.fullmatch(r"[\w/]+/\w+\.(py|js)", span)]
    assert [path for path in paths if not any((ROOT / top / path).exists() for top in PACKAGES)] == []


def test_the_pages_that_the_code_names_exist():
    sources = [path for top in ("companion", "hardware", "vision") for path in (ROOT / top).rglob("*.py")]
    named = {page for path in sources for page in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert [page for page in named if not (ROOT / page).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_block_is_of_a_kind_that_is_run_or_is_marked_as_text(page):
    kinds = {"sh", "console", "toml", "dice", "pycon", "text"}
    assert {language for language, _ in fenced(page)} <= kinds


def test_commands_are_found_in_text_and_blocks(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "Run `git\npull`, not `serve`.\n\n1. Then:\n\n   ```sh\n   a \\\n     b  # why\n   ```\n\n"
        "```console\n$ c\nsaid\n```\n"
    )
    assert commands(page) == [("git pull", None), ("a b", None), ("c", "said\n")]


@pytest.mark.parametrize("text", examples("toml"))
def test_settings_load(text, tmp_path):
    (tmp_path / "settings.toml").write_text(text)
    load_settings(tmp_path / "settings.toml")


def test_the_example_of_a_card_loads():
    (text,) = blocks(CARDS, "toml")
    assert own_card(text).describe()["rules"]


@pytest.mark.parametrize("text", examples("dice"))
def test_transcripts_play(text):
    played = read_transcript(text)
    assert played.refused is None
    assert played.game.moves()


@pytest.mark.parametrize("text", examples("pycon"))
def test_python_gives_what_is_shown(text):
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "docs", None, 0))
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(("part", "most"), [("play", 3_200), (".", 15_000)])
def test_the_manual_stays_short(part, most):
    """Counted as `wc -w` does, without the rules of the games."""
    pages = [page for page in (DOCS / part).rglob("*.md") if page.name != "games.md"]
    assert sum(len(page.read_text("utf-8").split()) for page in pages) < most
