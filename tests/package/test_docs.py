"""The manual's links, and the files that it names."""

import re

import pytest

from harness.paths import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/**/*.md"))]
SOURCE_FOLDERS = "cmake|collector|core|handlers|ood-app|packaging|server|sql|static|tests|tools"


def prose(page):
    return re.sub(r"^(`{3,}).*?^\1$", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    broken = [path for path in re.findall(rf"`((?:{SOURCE_FOLDERS})/[\w./-]*)`", prose(page))
              if not (CHECKOUT / path).exists()]
    for path, anchor in re.findall(r"\]\((?!https?:|#/)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []
