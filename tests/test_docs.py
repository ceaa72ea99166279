"""The manual leads somewhere, and names every command, option and setting."""

import re
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class

from nextrung.cli import COMMANDS

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    """The file and the heading of each relative link."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, heading = target.partition("#")
        yield (page.parent / path).resolve() if path else page, heading


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_relative_links_resolve(page):
    for file, heading in links(page):
        assert file.is_file()
        assert not heading or heading in anchors(file)


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {file for file, _ in links(PAGES[0])}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_described_with_its_options(name):
    sections = prose(ROOT / "docs/reference/commands.md").split("\n## ")
    [section] = [each for each in sections if each.startswith(f"{name}\n")]
    usage = load_command_class(get_commands()[name], name).create_parser("nextrung", name).format_help()
    options = re.compile(r"--[a-z][a-z-]+")
    assert set(options.findall(section)) == set(options.findall(usage)) - {"--help"}


def test_every_variable_is_described():
    source = "".join(
        file.read_text(encoding="utf-8")
        for app in ("nextrung", "core", "lms", "recommender", "competency_tree", "classes")
        for file in (ROOT / app).rglob("*.py")
    )
    names = re.compile(r"NEXTRUNG_[A-Z_]+")
    assert set(names.findall(source)) == set(names.findall(prose(ROOT / "docs/reference/settings.md")))
