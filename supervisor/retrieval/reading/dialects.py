"""Turns what Docusaurus, GitBook, MkDocs, Hugo, Jekyll and MDX add to Markdown into plain Markdown and HTML.

Their own parsers are programs in other languages, or need the site's code to run.
"""

import html
import re
from collections.abc import Iterator, Mapping

BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,2000}+\}){0,2000}+\}){0,2000}+\}"
ATTRIBUTES = rf"""(?:\s(?:"[^"]{{0,2000}}+"|'[^']{{0,2000}}+'|{BRACES}|[^<>"'{{]){{0,2000}}+)?"""
ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)=\{?(?:"([^"]*+)"|'([^']*+)')""")
CODE_SPAN = re.compile(r"(?<!`)(`{1,3})(?!`)[^\n]{1,1000}?(?<!`)\1(?!`)")
FENCE = re.compile(r"[ \t>]*+(`{3,}+(?!.*`)|~{3,}+)(.*)")
KEPT = re.compile("\0(\\d+)\0")
COMMENTS = {"{/*": "*/}", "<!--": "-->", "{--": "--}", "{>>": "<<}", "{% comment %}": "{% endcomment %}"}
CONDITIONS = {"if", "ifversion", "unless", "case"}
MODULE_CODE = re.compile(
    r"""^(?:import (?:[\w*, ]{1,200}+|[\w, ]{0,200}+\{[^{}]{0,2000}+\} from )?['"][^\n]*+"""
    r"|export (?:const|let|var|default|function) [^\n]*+(?:\n[^\n]++|\n++[ \t})\]][^\n]*+)*+)",
    re.MULTILINE,
)
TEMPLATE_TAG = re.compile(
    r"\{\{[<%] ?(/?[\w-]++)([^{}]{0,2000}+)\}\}|\{%-?\s*+([\w-]++)((?:[^%{]|%(?!\})){0,2000}+)%\}"
)
TAG = re.compile(rf"<(/?)([A-Za-z][\w.]*+)({ATTRIBUTES}/?)>")
CALLOUT = re.compile(r"^([ \t]*+):{3,}+ ?\{?[\w-]*+\}?(?:\[([^\n]*)\])?(?:\{[^\n}]*+\})?([^\n]*)$", re.MULTILINE)
INDENTING = re.compile(r"""(!!!|\?\?\?\+?|===[!+]?) (?=["\w])[\w -]*+(?:"(.*)")?\s*+""")
NOISE = re.compile(
    r"""\{:[^{}\n]{0,200}+\}|\\?\{ ?[#.][^\W\d][^{}\n]{0,200}+\}|(?<=\))\{ ?\w++=[^{}\n]{0,200}+\}|\{\+\+|\+\+\}"""
    r"|^\[{1,2}_?(?i:toc)_?\]{1,2}$|(?<=>) ?\[![A-Za-z]++\][+-]?|^[ \t]*+///(?: [\w-]++(?: \|)?|$)|</?>",
    re.MULTILINE,
)
ICON = re.compile(r":(?:material|fontawesome|octicons|simple)-([\w-]++):|:(white_check_mark|heavy_check_mark|x):")
VARIABLE = r"\{\{[^{}\n]{1,200}+\}\}"
FOLDS = {"tab", "tabitem", "accordion", "accordionitem", "expandable", "expand", "details", "collapse", "step"}
CONTAINERS = {"details", "summary", "div", "section", "aside", "figure", "center"}
INCLUDES = {"include", "include_relative", "partial", "snippet"}
PICTURES = re.compile("icon|image|img|logo|^br$", re.IGNORECASE)
UNKNOWN = "…"


class Dialects:
    def __init__(self, fields: Mapping[str, str], *, is_mdx: bool) -> None:
        self._fields, self._is_mdx = dict(fields), is_mdx
        self._code: list[str] = []
        self._open: dict[str, list[str]] = {}
        self.gaps: dict[str, None] = {}

    def plain(self, text: str) -> str:
        text = CODE_SPAN.sub(lambda span: self._kept(span[0]), "\n".join(self._without_code(text.replace("\0", ""))))
        text = re.sub(r"\{%-? ?((?:end)?comment) ?-?%\}", r"{% \1 %}", text)
        for opening, closing in COMMENTS.items():
            text = _without(text, opening, closing)
        text = re.sub(r"\{~~[^~]*+~>([^~]*+)~~\}", r"\1", text)
        text = MODULE_CODE.sub(self._module_code, text)
        text = TEMPLATE_TAG.sub(self._template_tag, self._without_conditions(text))
        text = TAG.sub(self._tag, text)
        text = CALLOUT.sub(lambda found: f"\n{found[1]}{found[2] or found[3].strip()}\n", text)
        text = ICON.sub(_icon, NOISE.sub("", text))
        text = re.sub(rf"{VARIABLE}|(?<!\\){BRACES}" if self._is_mdx else VARIABLE, self._value, text)
        text = "\n".join(self._indented_blocks(text))
        return KEPT.sub(lambda found: self._code[int(found[1])], text)

    def _kept(self, code: str) -> str:
        """Code shows markup and does not use it, so it is set aside meanwhile."""
        self._code.append(code)
        return f"\0{len(self._code) - 1}\0"

    def _without_code(self, text: str) -> Iterator[str]:
        lines = iter(text.split("\n"))
        for line in lines:
            if not (fence := FENCE.fullmatch(line)):
                yield line
                continue
            block = [line]
            for inner in lines:
                block.append(inner)
                if (end := FENCE.fullmatch(inner)) and end[1].startswith(fence[1]) and not end[2].strip():
                    break
            indent = _indent(line)
            if fence[2].strip() == "mdx-code-block":
                yield from block[1:-1]
            elif fence[2].strip() != "mermaid":  # the source of a picture
                yield indent + self._kept("\n".join(block)[len(indent) :])

    def _module_code(self, found: re.Match[str]) -> str:
        if constant := re.fullmatch(r"""export const (\w+) = (?:(['"])(.*)\2|([\d.]+));?""", found[0]):
            self._fields[constant[1].lower()] = constant[3] or constant[4] or ""
        elif part := re.search(r"""[^'"/]{1,100}\.mdx?(?=['"])""", found[0]):
            self._left_out(part[0])
        return ""

    def _without_conditions(self, text: str) -> str:
        """Which branch a reader sees is not known here, and one of them may be for staff."""
        kept, at, depth = [], 0, 0
        for found in TEMPLATE_TAG.finditer(text):
            name = (found[3] or "").lower()
            if name in CONDITIONS and (depth := depth + 1) == 1:
                kept.append(text[at : found.start()] + ("" if _gap(found) else UNKNOWN))
                self._left_out(KEPT.sub("", " ".join(found[0].split())))
            elif depth and name.startswith("end") and name[3:] in CONDITIONS:
                depth, at = depth - 1, found.end()
        return "".join(kept) + ("" if depth else text[at:])

    def _template_tag(self, found: re.Match[str]) -> str:
        name, rest = (found[1] or found[3]).lower(), found[2] or found[4] or ""
        if name in INCLUDES:
            self._left_out(rest.strip(" -\"'>%"))
        if name.startswith(("/", "end")):
            return self._closed(name.removeprefix("/").removeprefix("end"), found)
        attributes = _attributes(rest)
        if unnamed := re.match(r'\s*"([^"]*)"', rest):
            attributes.setdefault("title", unnamed[1])
        if name in ("embed", "file"):
            return html.escape(attributes.get("url", ""))
        return self._opened(name, attributes, found) if name not in ("ref", "relref", "link", *INCLUDES) else ""

    def _tag(self, found: re.Match[str]) -> str:
        closes, name, rest = found.groups()
        if name.islower() or name.isupper():
            rest = re.sub(rf"(?<=style=){BRACES}", _css, rest.replace("className=", "class="))
            tag = f"<{closes}{name}{re.sub(rf'(?<==){BRACES}', _quoted, rest)}>"
            # Markdown on the line after such a tag would be left as it is.
            return tag + "\n" * (name in CONTAINERS and _ends_line(found) and not (name == "summary" and not closes))
        if closes:
            return self._closed(name.lower(), found)
        opening = self._opened(name.lower(), _attributes(rest), found)
        if not rest.endswith("/"):
            return opening
        shown = opening + self._closed(name.lower(), found)
        if shown.strip() or PICTURES.search(name):
            return shown
        self._left_out(f"<{name}>")
        return shown or UNKNOWN  # a sentence must not seem whole without it

    def _opened(self, name: str, attributes: Mapping[str, str], found: re.Match[str]) -> str:
        named = (attributes.get(key) for key in ("title", "label", "summary", "header", "question", "text", "name"))
        label = next(filter(None, named), attributes.get("value", "") if name in FOLDS else "")
        label, address = html.escape(label * (name != "icon")), attributes.get("href") or attributes.get("to")
        gap, closing = _gap(found), ""
        if label and (name in FOLDS or "question" in attributes):
            gap = f"\n\n{_line_indent(found)}"
            opening, closing = f"{gap}<details><summary>{label}</summary>{gap}", f"{gap}</details>{gap}"
        elif address and label:
            opening = f'{gap}<a href="{html.escape(address)}">{label}</a> {gap}'
        elif address and not gap:
            opening, closing = f'<a href="{html.escape(address)}">', "</a>"
        else:
            opening = f"{gap}{label}{gap or ' ' * bool(label)}"
        self._open.setdefault(name, []).append(closing)
        return opening

    def _closed(self, name: str, found: re.Match[str]) -> str:
        return (self._open[name].pop() if self._open.get(name) else "") + _gap(found)

    def _value(self, found: re.Match[str]) -> str:
        expression = found[0].strip("{} ")
        if literal := re.fullmatch(r"""(['"])(.*)\1|[\d.]+""", expression):
            return literal[2] if literal[1] else expression
        name = re.sub(r"^(?:page|frontmatter|\.params)\.", "", expression.lower())
        if name in self._fields:
            return self._fields[name]
        if found.string.endswith("](", 0, found.start()):  # the site's own address, before a link's path
            return ""
        self._left_out(KEPT.sub("", " ".join(found[0].split())))
        return UNKNOWN

    def _left_out(self, what: str) -> None:
        self.gaps[f"{what[:60]} is filled in when the site is built, and is left out; index the built pages"] = None

    def _indented_blocks(self, text: str) -> Iterator[str]:
        """MkDocs' notes, folds and tabs, which end where their indentation does."""
        folds: list[str] = []
        for line in text.split("\n"):
            indent = _indent(line)
            while folds and line.strip() and len(indent) <= len(folds[-1]):
                yield f"\n{folds.pop()}</details>\n"
            if line.lstrip().startswith("--8<--"):
                self._left_out(line.strip())
            elif not (found := INDENTING.fullmatch(line, len(indent))):
                yield line
            elif found[2] and (found[1] != "!!!" or found[2].endswith("?")):
                folds.append(indent)
                yield f"\n{indent}<details><summary>\n\n{indent}{found[2]}\n\n{indent}</summary>\n"
            else:
                yield f"\n{indent}{found[2] or ''}\n"


def _without(text: str, opening: str, closing: str) -> str:
    kept, at = [], 0
    while (start := text.find(opening, at)) >= 0 and (end := text.find(closing, start + len(opening))) >= 0:
        kept.append(text[at:start])
        at = end + len(closing)
    return "".join([*kept, text[at:]])


def _attributes(text: str) -> dict[str, str]:
    return {name.lower(): html.unescape(double or single) for name, double, single in ATTRIBUTE.findall(text)}


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _before(found: re.Match[str]) -> str:
    return found.string[max(found.start() - 100, 0) : found.start()].rpartition("\n")[2]


def _line_indent(found: re.Match[str]) -> str:
    return _indent(_before(found))


def _ends_line(found: re.Match[str]) -> bool:
    return not found.string[found.end() : found.end() + 100].partition("\n")[0].strip()


def _gap(found: re.Match[str]) -> str:
    """A tag on a line of its own parts paragraphs."""
    return f"\n\n{_line_indent(found)}" if _ends_line(found) and not _before(found).strip() else ""


def _css(style: re.Match[str]) -> str:
    """From JSX's {{textDecoration: 'line-through'}}."""
    declarations = re.sub(r"[{}'\"]", "", style[0]).replace(",", ";")
    return '"' + re.sub(r"(?<=[a-z])([A-Z])", r"-\1", declarations).lower() + '"'


def _quoted(value: re.Match[str]) -> str:
    return '"' + html.escape(value[0].strip("{}'\" ")) + '"'


def _icon(found: re.Match[str]) -> str:
    """A tick or a cross is often all that a table's cell holds."""
    words = set(re.split("[-_]", found[1] or found[2]))
    return "✓" if "check" in words else "✗" if words & {"close", "x", "xmark"} else ""
