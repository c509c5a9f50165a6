"""Markdown and MDX, by way of HTML."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from supervisor.retrieval.reading.dialects import Dialects
from supervisor.retrieval.reading.document import Document, Unreadable, decoded, web_address
from supervisor.retrieval.reading.front_matter import split_front_matter
from supervisor.retrieval.reading.page import read_content

DEEPEST_LIST = 100
INLINE = {
    # CommonMark leaves these two as they are where an ending is joined on, as in Korean. Their writer meant them.
    re.compile(r"~~(?=[^\s~])([^~]++)(?<!\s)~~"): "del",
    re.compile(r"(?<!\*)\*\*(?=[^\s*])([^*]++)\*\*(?!\*)"): "strong",
    re.compile(r"(?<![\w=])==(?=[^\s=])([^=]++)(?<!\s)=="): "mark",
    re.compile(r"\^\^(?=\w)([^^]++)(?<!\s)\^\^"): "ins",
    re.compile(r"(?<!\^)\^(\w{1,4})\^(?!\^)"): "sup",
    re.compile(r"(?<![\w+])\+\+(\w++(?:[+-]\w++)*+)\+\+"): "kbd",
}


def read_markdown(content: bytes) -> Document:
    return _read(decoded(content), is_mdx=False)


def read_mdx(content: bytes) -> Document:
    return _read(decoded(content), is_mdx=True)


def _read(text: str, *, is_mdx: bool) -> Document:
    fields, text = split_front_matter(text)
    dialects = Dialects(fields, is_mdx=is_mdx)
    document = read_content(as_html(dialects.plain(text)), fields.get("title", ""), web_address(fields.get("url")))
    return replace(document, gaps=list(dialects.gaps))


def as_html(markdown: str) -> str:
    parser, found = _parser(), dict[str, Any]()
    tokens = parser.parse(markdown, found)
    if any(token.level >= 2 * DEEPEST_LIST for token in tokens):  # the parser would drop the rest in silence
        raise Unreadable(f"lists or quotations are nested more than {DEEPEST_LIST} deep")
    return str(parser.renderer.render(tokens, parser.options, found))


@cache
def _parser() -> MarkdownIt:
    """Indented text is no code here: MkDocs and MDX indent what stands inside a note or a tab."""
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * DEEPEST_LIST + 2})
    parser.enable(["table", "strikethrough"]).disable("code").use(footnote_plugin).use(deflist_plugin)
    parser.add_render_rule("text", _text)
    return parser


def _text(renderer: object, tokens: Sequence[Token], at: int, options: object, found: object) -> str:
    text = html.escape(tokens[at].content, quote=False)
    for pattern, tag in INLINE.items():
        text = pattern.sub(rf"<{tag}>\1</{tag}>", text)
    return text
