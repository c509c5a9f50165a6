"""Whether a message is a yes or a no. Code decides this, never a model, and in doubt it is neither.

No veto may stand anywhere in it, and all of it must be one language's phrases, in an order that `consent.yaml` allows.
A yes may repeat the request, but only in the proposal's own words and values.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from supervisor.actions.record import Action
from supervisor.dialogue.commands import Agree
from supervisor.languages import Words
from supervisor.languages.folder import Folder
from supervisor.languages.grammar import Grammar, Slots, Tokens
from supervisor.languages.text import normalised
from supervisor.values import thaw
from supervisor.workspace.tools import Tool

LONGEST, MOST_CLAUSES = 200, 5
NUMBER = r"\d+(?:[.,]\d+)*"
PAUSE = re.compile(r"[\s,.!;:~\-\ufe0f\U0001f3fb-\U0001f3ff]")
DOUBT = re.compile(r"[?¿؟]|\.\s?\.")
DRAWN_OUT = re.compile(r"([^\W\d])\1{2,}")
ASIDE = re.compile(r"\([^()]*\)")
LISTING = re.compile(r"[,;&+/]")


@dataclass(frozen=True)
class Proposal:
    """What was asked, as far as an answer may repeat it."""

    names: Sequence[str] = ()
    """Ways to name the action, such as its tool's name and titles."""
    summary: str = ""
    parameters: Sequence[str] = ()
    values: Sequence[str] = ()
    things: Sequence[str] = ()
    """What the summary calls the record that it is about."""
    amounts: Sequence[str] = ()
    currency: str = ""
    said: Sequence[str] = ()
    """The words with which the customer asked for it."""
    is_one_of_several: bool = False
    slots: "dict[_Language, Slots]" = field(default_factory=dict, init=False, compare=False, repr=False)
    """The above as tokens, once a language has needed them."""

    @classmethod
    def of(cls, action: Action, tool: Tool | None) -> "Proposal":
        rows, summary = thaw(action.frozen_preview), action.summary
        cells = [cell for cell in rows[0].values() if isinstance(cell, str)] if len(rows) == 1 else []
        amount = action.amount
        return cls(
            names=[action.tool.replace("_", " "), *((tool.title or {}).values() if tool else ())],
            summary=summary,
            parameters=[name.replace("_", " ") for name in action.arguments],
            values=[str(value) for value in action.arguments.values() if str(value) in summary],
            things=[cell for cell in cells if cell in summary and not LISTING.search(cell)],
            amounts=[] if amount is None else [f"{n:{c}f}" for n in (amount, amount.normalize()) for c in ("", ",")],
            currency=action.currency,
        )


NOTHING = Proposal()


@dataclass(frozen=True)
class Opening:
    """A yes or a no with which a longer message begins."""

    words: str
    rest: str
    is_yes: bool
    is_firm: bool
    """Not the "ok" with which people begin any sentence."""
    adds: bool
    """The rest begins with an "and"."""


class Consent:
    def __init__(self, words: Words) -> None:
        # English is among them, since "ok" and "yes" are said in every language.
        self._languages = [_Language(folder, words) for folder in words.folders if folder.data("consent")]

    def agreement(self, text: str, asked: Mapping[str, Proposal], *, again: bool = False) -> list[Agree]:
        """The actions that a yes is bound to: all that the question listed, or the one of them that it repeats.

        Where the question was put `again` after an answer, "ok" or "just what I needed" may be meant for that answer.
        It then takes a word that can only be a yes, or the proposal's own words.
        """
        is_bare = self.is_yes(text)
        if again and self._says("acknowledgement", text):
            return []
        if again and is_bare and not any(each.holds("outright", text) for each in self._languages):
            return []
        several = len(asked) > 1
        meant = [name for name, each in asked.items() if self.is_yes(text, each)]
        to_all = is_bare or (several and any(each.speaks_of_all(text) for each in self._languages))
        return [Agree(name) for name in meant] if len(meant) == (len(asked) if to_all else 1) else []

    def opening(self, text: str, asked: Sequence[Proposal]) -> Opening | None:
        """The longest that ends where a clause does."""
        ends = {found.span() for each in self._languages for found in each.clause_end.finditer(text[:LONGEST])}
        for end, start in sorted(ends)[:MOST_CLAUSES][::-1]:
            words, rest = text[:end], text[start:].strip()
            is_yes = any(self.is_yes(words, each) for each in asked)
            if any(map(str.isalnum, rest)) and (is_yes or any(self.is_no(words, each) for each in asked)):
                adds = any(each.joiner.match(rest) for each in self._languages)
                is_firm = not self._says("acknowledgement", words) and (adds or not self._says("filler", words))
                return Opening(words, rest, is_yes, is_firm, adds)
        return None

    def qualifies(self, text: str) -> bool:
        """Whether words that follow a yes hold a negation, a condition, a delay or a change."""
        return len(text) > LONGEST or any(each.holds("reservation", text) for each in self._languages)

    def may_be_bare(self, text: str) -> bool:
        """Whether it could be a yes or a no that repeats nothing. Most messages have a word that rules this out."""
        return any(each.knows(text) for each in self._able_to_read(text))

    def is_yes(self, text: str, proposal: Proposal = NOTHING) -> bool:
        able = [] if self._says("receipt", text) else self._able_to_read(text)
        is_yes = any(each.says("yes", text, proposal) and not each.holds("veto", text) for each in able)
        # One language's yes can be spelt as another's no.
        return is_yes and not any(each.says("no", text, NOTHING) for each in able)

    def is_no(self, text: str, proposal: Proposal = NOTHING) -> bool:
        return self.calls_off(text, proposal) or any(e.says("no", text, proposal) for e in self._able_to_read(text))

    def calls_off(self, text: str, proposal: Proposal) -> bool:
        return any(each.calls_off(text, proposal) for each in self._able_to_read(text))

    def is_for_stopping(self, proposal: Proposal) -> bool:
        return any(each.is_for_stopping(proposal) for each in self._languages)

    def is_never_mind(self, text: str) -> bool:
        """Drops the whole request, where a no would only answer its question."""
        return self._says("never_mind", text)

    def is_withdrawal(self, text: str, proposal: Proposal = NOTHING) -> bool:
        """Takes back what has already been agreed to."""
        return any(
            each.says("withdrawal", text, proposal) and not each.holds("not_stopping", text)
            for each in self._able_to_read(text)
        )

    def _says(self, rule: str, text: str) -> bool:
        return any(each.says(rule, text, NOTHING) for each in self._able_to_read(text))

    def _able_to_read(self, text: str) -> "list[_Language]":
        return self._languages if len(text) <= LONGEST and not DOUBT.search(normalised(text)) else []


class _Language:
    def __init__(self, folder: Folder, words: Words) -> None:
        self._file = folder.data("consent")
        self._words_for = cache(folder.words_for)
        self._token = words.compiled(rf"{NUMBER}|{self._file['word']}|\S")
        self._friendly = words.compiled(self._file["friendly"])
        self.joiner = words.compiled(self._file["joiner"], re.IGNORECASE)
        self.clause_end = words.compiled(
            rf"[,.;!\n]\s?|\s(?={self._file['joiner']}|{self._file['contrast']})", re.IGNORECASE
        )
        self._grammar = Grammar(self._file["rules"], self._tokens)
        self._no_slots = self._as_slots(NOTHING)

    def knows(self, text: str) -> bool:
        return self._grammar.knows(self._said(text), self._no_slots)

    def holds(self, rule: str, text: str) -> bool:
        return self._grammar.occurs(rule, self._grammar.without("idiom", self._said(text)))

    def speaks_of_all(self, text: str) -> bool:
        said = f" {' '.join(self._said(text))} "
        return any(f" {' '.join(self._tokens(phrase))} " in said for phrase in self._file["every"])

    def says(self, rule: str, text: str, proposal: Proposal) -> bool:
        return self._grammar.is_whole(rule, self._said(text), self._slots(proposal))

    def calls_off(self, text: str, proposal: Proposal) -> bool:
        """A word for stopping is a no, unless stopping something is what was proposed."""
        is_plain = bool(proposal.summary) and not (proposal.is_one_of_several or self.is_for_stopping(proposal))
        return is_plain and self.says("call_off", text, proposal) and not self.holds("not_stopping", text)

    def is_for_stopping(self, proposal: Proposal) -> bool:
        return any(self._grammar.occurs("stopping", deed) for deed in self._slots(proposal)["deed"])

    def _said(self, text: str) -> Tokens:
        return self._tokens(self._friendly.sub(" ", text))

    def _tokens(self, text: str) -> Tokens:
        plain = DRAWN_OUT.sub(r"\1", normalised(text).casefold().replace("'", ""))
        return tuple(
            token for token in (found[0] for found in self._token.finditer(plain)) if not PAUSE.fullmatch(token)
        )

    def _slots(self, proposal: Proposal) -> Slots:
        if proposal is NOTHING:  # which outlives a workspace, so it must keep none of its languages
            return self._no_slots
        if self not in proposal.slots:
            proposal.slots[self] = self._as_slots(proposal)
        return proposal.slots[self]

    def _as_slots(self, proposal: Proposal) -> Slots:
        summary, named = proposal.summary.casefold(), []
        for name in proposal.names:
            ways = [way.split() for way in name.casefold().split(self._file["either"]) if way.strip()]
            # Of a tool that does one thing or another, only the one that the summary names.
            named += [way for way in ways if len(ways) == 1 or way[self._file["deed_at"]] in summary]
        headed = filter(None, [*named, ASIDE.sub(" ", summary).split()])
        deeds = {words[self._file["deed_at"]] for words in headed}
        nouns = {word for words in named for word in words} | {w for p in proposal.parameters for w in p.split()}
        same: dict[str, list[str]] = self._file["same"]
        phrases = {
            "deed": [*deeds, *(other for deed in deeds for other in same.get(deed, ()))],
            "said": proposal.said,
            "every": self._file["every"] if proposal.is_one_of_several else (),
            "noun": [*nouns, *(other for noun in nouns for other in same.get(noun, ()))],
            "value": proposal.values,
            "thing": [form for thing in proposal.things for form in (thing, *thing.split()[-1:])],
            "amount": proposal.amounts,
            "currency": self._words_for(proposal.currency),
            "target": [
                f"{word} {value}"
                for word in self._file["towards"]
                for value in (*proposal.values, *proposal.things)
                if f" {word} {value}" in proposal.summary
            ],
        }
        return {slot: {self._tokens(phrase) for phrase in found} for slot, found in phrases.items()}
