import re

from tests.support.workspaces import ROOT

MANUAL = sorted(ROOT.glob("docs/*.md"))


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def links(page):
    targets = (target.partition("#") for target in re.findall(r"\]\(([^) :]+)\)", prose(page)))
    return [((page.parent / (path or page.name)).resolve(), anchor) for path, _, anchor in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in [*MANUAL, *ROOT.glob("*.md"), *ROOT.glob("examples/*/README.md")]
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_contents_name_every_page():
    named = {target for target, _ in links(ROOT / "docs/README.md")}
    assert [page.name for page in MANUAL if page.resolve() not in named] == []
