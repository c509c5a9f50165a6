"""The settings that site generators read at the top of a file."""

import json
import re
import tomllib

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from supervisor.retrieval.reading.document import Unreadable, tidy

YAML_BLOCK = re.compile(
    r"\s*+---[ \t\r]*+\n((?:[ \t\r]*+\n|#[^\n]*+\n)*+(?:[\w\"'-]++ ?:.*?)??)^---[ \t\r]*$", re.S | re.M
)
TOML_BLOCK = re.compile(r"\s*+\+\+\+[ \t\r]*+\n(.*?)^\+\+\+[ \t\r]*$", re.S | re.M)


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The fields that are one value each, and the text after them. An alias is never expanded."""
    try:
        if match := YAML_BLOCK.match(text):
            fields, end = YAML(typ="base").load(match[1]) or {}, match.end()
        elif match := TOML_BLOCK.match(text):
            fields, end = tomllib.loads(match[1]), match.end()
        elif re.match(r'\{\s*"', text):
            fields, end = json.JSONDecoder().raw_decode(text)
        else:
            return {}, text
        single = {key: value for key, value in fields.items() if isinstance(value, str | int | float)}
        return {key.lower(): tidy(str(value)) for key, value in single.items()}, text[end:]
    except (YAMLError, AttributeError, ValueError):
        raise Unreadable("its front matter is not YAML, TOML or JSON; put quotes around a value with a colon") from None
