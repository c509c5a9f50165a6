"""Whether a model may propose again what staff have rejected."""

from collections.abc import Sequence

from supervisor.conversations.transcript import Message
from supervisor.gate.context import CallContext
from supervisor.languages.text import normalised
from supervisor.understanding.scene import Readers


async def asks_anew(readers: Readers, context: CallContext, history: Sequence[Message], tool: str) -> bool:
    """A plain request for it, or a yes to the question whether to repeat it. Either way its summary needs a yes too."""
    text, words = normalised(context.words), readers.values.words
    question = readers.gate.phrases.say(context.language, "ask_to_repeat")
    was_asked = bool(history) and history[-1].text.endswith(question)
    if context.language not in words.languages:  # only the model can read the answer, and only the button confirms
        return was_asked and "?" not in text
    if was_asked and readers.consent.is_yes(text):
        return True
    if "?" in text or words.has("question", text) or not readers.router.mentions.names(tool, text):
        return False
    if (await readers.remarks.of(text)).kind in ("reason", "outcome"):
        return False
    routes = await readers.router.route(text, context.caller, None)
    return any(each.tool == tool and each.sure and each.sure_of_tool and not each.mention for each in routes)
