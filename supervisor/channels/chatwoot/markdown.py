"""Makes plain text show as it is. Chatwoot runs a message as a Liquid template, and then reads it as Markdown.

Only what could be markup is escaped, since an API inbox shows the backslashes.
"""

import re

JOINER = "\u2060"
"""It has no width. A backslash would not do for these: they are looked for outside Markdown too, before or after it."""
ACTIVE = re.compile(r"\{(?=[{%])|mention:(?=//)", re.IGNORECASE)
INLINE = re.compile(r"[\\`*~]|(?<![^\W_])_|_(?![^\W_])|<(?=\S)|&(?=#?\w{1,32};)")
OPENS_A_BLOCK = re.compile(r"(?m)^(?P<list>(?:[-+] |\d{1,9}[.)] ){0,20})(?=#{1,6}(?:\s|$)|>|[-=|:][-=|: ]{0,200}$)")
INDENT = re.compile(r"(?m)^[ \t]+")


def as_text(text: str, medium: str = "") -> str:
    if medium == "Channel::Telegram":  # what is left of the Markdown goes there as HTML, unescaped
        text = text.replace("<", "\N{FULLWIDTH LESS-THAN SIGN}")
    text = INLINE.sub(r"\\\g<0>", INDENT.sub("", "\n".join(text.splitlines())))
    if "](" in text or "]:" in text:
        text = text.replace("[", "\\[").replace("]", "\\]")
    return ACTIVE.sub(rf"\g<0>{JOINER}", OPENS_A_BLOCK.sub(r"\g<list>\\", text))


def unescaped(content: str) -> str:
    """A message of ours, as Chatwoot gives it back."""
    return re.sub(r"\\(.)", r"\1", content.replace(JOINER, ""))
