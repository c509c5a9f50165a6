"""Takes out of a page what a browser would hide or strike out."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

NEVER_READ = "script, style, template, noscript, iframe, object, canvas, audio, video, select, textarea, rp, rt"
STRUCK = "del, s, strike"
USUAL_STYLES = """
[hidden]:not([hidden=until-found]), dialog:not([open]), .d-none:not([class*=-block], [class*=-flex], [class*=-inline]),
.hidden:not([class*=":block"], [class*=":flex"], [class*=":inline"], [class*=":grid"], [class*=":table"]),
.hide, .is-hidden, .invisible, .sr-only, .visually-hidden, .visibility-hidden, .screen-reader-text { display: none }
.line-through, .text-decoration-line-through, .strikethrough, .strike { text-decoration: line-through }
"""
"""A page's style sheets are not fetched. These names mean the same in the common ones."""
PROPERTIES = {
    *("display", "visibility", "opacity", "font-size", "text-decoration", "vertical-align", "font-weight"),
    *("top", "left", "text-indent", "height", "overflow"),
}
OPENER = "button, label, summary, [aria-expanded], [onclick], [class*=question], [class*=accordion], [class*=toggle]"
ZERO = re.compile(r"0(?:\.0*)?(?:px|pt|r?em|%)?")
OFF_SCREEN = re.compile(r"-[1-9]\d{3,}+(?:px|r?em)|-999(?:px|r?em)")
TOO_GENERAL = "html", "body", "main"  # hidden only until a script has loaded
Style = dict[str, str]


def keep_visible(page: LexborHTMLParser) -> dict[int, Style]:
    """Gives the style of each element that has one, by `mem_id`."""
    styled = _cascade(page)
    opened = _opened_ids(page)
    unseen = [
        node
        for node, style in styled.values()
        if "line-through" in style.get("text-decoration", "")
        or (_is_hidden(node, style) and node.tag not in TOO_GENERAL and not _can_be_opened(node, opened))
    ]
    remove([*unseen, *page.css(f"{NEVER_READ}, {STRUCK}")])
    return {key: style for key, (_, style) in styled.items()}


def remove(nodes: Iterable[LexborNode]) -> None:
    for node in nodes:
        if node.tag in ("td", "th"):  # the cells after it must stay under their columns
            remove(list(node.iter(include_text=True)))
        else:
            node.decompose(recursive=False)


def _is_hidden(node: LexborNode, style: Style) -> bool:
    has_no_size = ZERO.fullmatch(style.get("font-size", "")) and next(node.iter(), None) is None
    is_clear = "opacity" in (node.attrs.get("style") or "") and ZERO.fullmatch(style.get("opacity", ""))
    fades_in = "transform" in (node.attrs.get("style") or "")
    is_off = style.get("display") == "none" or style.get("visibility") in ("hidden", "collapse")
    is_away = any(OFF_SCREEN.fullmatch(style.get(name, "")) for name in ("top", "left", "text-indent"))
    is_flat = ZERO.fullmatch(style.get("height", "")) and style.get("overflow") == "hidden"
    return bool(is_off or is_away or is_flat or has_no_size or (is_clear and not fades_in))


def _opened_ids(page: LexborHTMLParser) -> set[str]:
    names = ("aria-controls", "data-target", "data-bs-target")
    targets = (node.attrs.get(name) or "" for name in names for node in page.css(f"[{name}]"))
    return {target.lstrip("#") for listed in targets for target in listed.split()}


def _can_be_opened(node: LexborNode, opened: set[str]) -> bool:
    """The answers of a folded FAQ, and the other tabs, are one click away."""
    if node.tag == "dialog" or node.attrs.get("role") == "dialog":
        return False
    if node.id in opened or node.attrs.get("role") == "tabpanel":
        return True
    before = node.prev
    while before is not None and (before.is_comment_node or before.is_empty_text_node):
        before = before.prev
    if before is None or not before.is_element_node or node.tag == "span":
        return False
    is_named_so = re.search("answer|accordion|collaps", node.attrs.get("class") or "")
    asks = before.text().rstrip().endswith(("?", "？"))
    return bool(is_named_so and asks) or (_is(before, OPENER) and (asks or bool(is_named_so)))


def _is(node: LexborNode, selector: str) -> bool:
    return node.css_first(selector) is not None


def _cascade(page: LexborHTMLParser) -> dict[int, tuple[LexborNode, Style]]:
    found: list[tuple[tuple[int, ...], list[LexborNode], str, str]] = []
    own = (style.text() for style in page.css("style:not([media=print])"))
    for is_own, sheet in [(False, USUAL_STYLES), *((True, sheet) for sheet in own)]:
        for selector, declarations in _rules(tinycss2.parse_stylesheet(sheet, True, True)):
            try:
                nodes = page.css(selector)
            except SelectolaxError:  # a browser too passes over a selector that it does not know
                continue
            weight = selector.count("#"), len(re.findall(r"[.\[:]", selector)), len(selector.split())
            found += [((forced, is_own, *weight), nodes, name, value) for name, value, forced in declarations]
    for node in page.css("[style]"):
        found += [((forced, 2), [node], name, value) for name, value, forced in _declared(node.attrs["style"] or "")]
    styled: dict[int, tuple[LexborNode, Style]] = {}
    for _, nodes, name, value in sorted(found, key=lambda each: each[0]):
        for node in nodes:
            styled.setdefault(node.mem_id, (node, {}))[1][name] = value
    return styled


def _rules(rules: list[Any]) -> Iterator[tuple[str, list[tuple[str, str, bool]]]]:
    """Those that hold on a wide screen, one selector at a time."""
    for rule in rules:
        if rule.type == "at-rule" and rule.lower_at_keyword in ("media", "layer") and rule.content:
            if not re.search("print|max-|<|prefers", tinycss2.serialize(rule.prelude)):
                yield from _rules(tinycss2.parse_rule_list(rule.content, True, True))
        elif rule.type == "qualified-rule" and (declarations := _declared(rule.content)):
            selectors = "".join("\0" if token == "," else token.serialize() for token in rule.prelude).split("\0")
            yield from ((selector.strip(), declarations) for selector in selectors if "::" not in selector)


def _declared(block: Any) -> list[tuple[str, str, bool]]:
    return [
        (name, tinycss2.serialize(each.value).strip().lower(), each.important)
        for each in tinycss2.parse_blocks_contents(block, True, True)
        if each.type == "declaration" and (name := each.lower_name.removesuffix("-line")) in PROPERTIES
    ]
