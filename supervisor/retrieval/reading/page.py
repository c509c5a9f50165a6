"""HTML: a whole page with its site around it, or only the content that another format was turned into."""

import re
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from supervisor.retrieval.reading.document import Document, resolved, tidy, web_address
from supervisor.retrieval.reading.flow import Context, Flow
from supervisor.retrieval.reading.front_matter import split_front_matter
from supervisor.retrieval.reading.outline import Line, sections_of
from supervisor.retrieval.reading.visibility import keep_visible, remove

MAIN = "main, [role=main]"
OUTSIDE = ":not(:is(main, [role=main], article, section) *)"
CONTROLS = """nav, [role=navigation], [role=search], [role=dialog], svg > *, title, .headerlink, .hash-link, .toc,
    .footnote-backref, .breadcrumb, .breadcrumbs, .skip-link, .md-content__button, .material-icons,
    .theme-edit-this-page"""
FURNITURE = f"""footer:not(blockquote *, figure *), [role=contentinfo], .article-votes, .article-comments,
    .article-relatives, .article-sidebar, .md-feedback, .theme-doc-toc-mobile,
    :is(#footer, .footer, .site-footer, #sidebar, .sidebar, .navbar, [role=complementary]){OUTSIDE}:not(:has(h1, main)),
    #cookie-banner, .cookie-banner, #cookie-consent, .cookie-consent, #cookie-notice, .cookie-notice"""
BANNER = f":is(header, [role=banner], #header, .header, .site-header, #masthead){OUTSIDE}:not(:has(main, article))"
LOGO = "h1:is([class*=logo], [id*=logo], [class*=brand], .site-title, .site-name, .logo > *, #logo > *, .brand > *)"
NOTE_MARKS = "sup a[href^='#'], a[href^='#']:has(sup), a[role=doc-noteref], a.footnote-reference"
TITLE_PARTS = re.compile(r" (?:[|–—·•»-]|::) ")


def read_html(content: bytes, url: str | None = None) -> Document:
    source = LexborHTMLParser(content, encoding=True).raw_html.decode("utf-8-sig")
    fields, source = split_front_matter(source)
    page = LexborHTMLParser(source)
    url = url or web_address(_attribute(page, "link[rel=canonical]", "href")) or web_address(fields.get("url"))
    named = tidy(title.text()) if (title := page.css_first("title:not(svg *)")) else ""
    context = _cleaned(page, resolved(_attribute(page, "base[href]", "href"), url))
    remove(page.css(FURNITURE))
    site_names = {_attribute(page, "meta[property='og:site_name']", "content"), *_remove_banner(page, named, url)}
    main = _main(page)
    lines = Flow(context).lines(main) if main else []
    top = _top_heading(lines) or (tidy(h1.text()) if (h1 := page.css_first("h1")) and main != page.body else "")
    own_parts = " – ".join(part for part in TITLE_PARTS.split(named) if part not in site_names)
    first = next((line.text for line in lines if line.level), "")
    if not top and (first in TITLE_PARTS.split(named) or not own_parts):
        top = first if named or any(site_names) else ""
    name = fields.get("title") or top or (own_parts if site_names & {*TITLE_PARTS.split(named)} else named) or named
    return Document(sections_of(lines, name), name, url)


def read_content(html: str, title: str = "", url: str | None = None) -> Document:
    page = LexborHTMLParser(f"<!doctype html><body>{html}")
    lines = Flow(_cleaned(page, url)).lines(page.body) if page.body else []
    title = title or _top_heading(lines)
    return Document(sections_of(lines, title), title, url)


def _top_heading(lines: list[Line]) -> str:
    return next((line.text for line in lines if line.level == 1), "")


def _attribute(page: LexborHTMLParser, selector: str, name: str) -> str:
    return tidy(node.attrs.get(name) or "") if (node := page.css_first(selector)) else ""


def _cleaned(page: LexborHTMLParser, base: str | None) -> Context:
    context = Context(keep_visible(page), base)
    _take_tab_labels(page, context)
    remove(page.css(CONTROLS))
    _take_notes(page, context)
    remove(button for button in page.css("button:not(h1 *, h2 *, h3 *, h4 *, h5 *, h6 *, dt *)") if _is_idle(button))
    for link in page.css("a[href^='#']"):
        text, around = tidy(link.text()), link.parent
        is_listed = around is not None and around.tag == "li" and not link.attrs.get("aria-controls")
        # A table of contents matches everything and answers nothing.
        if text in ("#", "¶", "↑", "↩", "↩︎") or (is_listed and around and tidy(around.text(deep=False)) == ""):
            if not (is_listed and around and around.css_first("p, div")):
                remove([link])
    return context


def _is_idle(button: LexborNode) -> bool:
    """Such as "Copy", but not one that unfolds an answer or that a sentence speaks of."""
    in_sentence = button.parent is not None and bool(button.parent.text(deep=False).strip())
    unfolds = "aria-expanded" in button.attrs or button.text().rstrip().endswith(("?", "？"))
    return not unfolds and not in_sentence


def _take_tab_labels(page: LexborHTMLParser, context: Context) -> None:
    """The labels stand in a row above all the panels. Each belongs over its own."""
    for labels, panels in (("[role=tablist]", "[role=tabpanel]"), (".tabbed-labels", ".tabbed-block")):
        for row in page.css(labels):
            tabs, around = row.css("[role=tab], label"), row.parent
            while around and not around.css_first(panels):
                around = around.parent
            first = around.css_first(panels) if around else None
            beside = list(first.parent.iter()) if first and first.parent else []
            found = [node for node in beside if node.css_first(panels) == node]
            if len(found) == len(tabs):
                context.tabs |= {panel.mem_id: tidy(tab.text()) for tab, panel in zip(tabs, found, strict=True)}
                remove([row])


def _take_notes(page: LexborHTMLParser, context: Context) -> None:
    """A footnote is moved to the line that it qualifies."""
    marks = {unquote(link.attrs.get("href") or "") for link in page.css(NOTE_MARKS)}
    for target in page.css("li[id], aside[id], p > a[href^='#']:is([id], [name])") if marks else ():
        name, note = f"#{target.id or target.attrs.get('name')}", target
        if target.tag == "a" and target.parent:  # as Word, LibreOffice and Google Docs save it
            note = target.parent if target.prev is None or target.prev.is_empty_text_node else target
        if name in marks and note.tag != "a":
            remove(link for link in note.css("a[href^='#']") if not any(map(str.isalpha, link.text())))
            lines = Flow(Context(context.styles, context.base)).lines(note)
            context.notes[name] = " ".join(line.text for line in lines)
            remove([note])


def _remove_banner(page: LexborHTMLParser, named: str, url: str | None) -> set[str]:
    """Gives the names by which the site calls itself there."""
    homes = [link for link in page.css("h1 a[href], a[href]:has(h1)") if _leads_home(link, url)]
    logos = [*page.css(LOGO), *homes]
    names = {tidy(logo.text()) for logo in logos}
    remove(logos)
    for banner in page.css(BANNER):
        own = banner.css_first("h1")
        has_rival = len(page.css("h1")) > len(banner.css("h1"))
        if own is None or has_rival:
            names.add(tidy(own.text()) if own else "")
            remove([banner] if has_rival or logos or page.css_first(MAIN) else [])
        elif named and TITLE_PARTS.split(named)[0] != tidy(own.text()):
            names.add(tidy(own.text()))
            remove([own])
    headings = page.css("h1")
    if len(headings) > 1 and tidy(headings[1].text()) in TITLE_PARTS.split(named) and not page.css_first(MAIN):
        if tidy(headings[0].text()) != TITLE_PARTS.split(named)[0]:
            remove(headings[:1])
    return names


def _leads_home(link: LexborNode, url: str | None) -> bool:
    href = link.attrs.get("href") or "#"
    address = resolved(href, "https://site.invalid/page/")
    return (
        address is not None and href != url and urlsplit(address).path in ("", "/", "/index.html", "/page/index.html")
    )


def _main(page: LexborHTMLParser) -> LexborNode | None:
    main = next((each for each in page.css(MAIN) if each.text().strip()), page.body)
    articles = main.css("article") if main else []
    if main and len(articles) == 1 and articles[0].css_first("h1") and 2 * len(articles[0].text()) > len(main.text()):
        return articles[0]
    return main
