from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from supervisor.extraction.evidence import finding
from supervisor.extraction.findings import Objection, Reading
from supervisor.extraction.source import Source, document_rules
from supervisor.workspace.extractors import FieldSpec

RULES = document_rules()
TYPES = {"decimal": Decimal, "integer": int, "date": date.fromisoformat, "string": lambda text: text.replace("_", " ")}
CASES = [
    line
    for file in sorted(Path(__file__).parent.glob("quotations*.txt"))
    for line in file.read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]


def judged(kind, document, value, order=None, term_quote=None):
    """The finding, or the objection. The quotation is what stands in «», or else the whole document."""
    spec = FieldSpec(type=kind) if kind in (*TYPES, "boolean") else FieldSpec(type="integer", unit=kind)
    quote = document.partition("«")[2].partition("»")[0] or document
    source = Source(document.replace("«", "").replace("»", ""), RULES, order)
    typed = TYPES[spec.type](value) if isinstance(value, str) else value
    try:
        return finding(Reading(quote, typed, term_quote), spec, source)
    except Objection as objection:
        return objection


def mistakes_in(case):
    kind, document, right, wrong = case.replace("⏎", "\n").split(" | ")
    found = [f"took {value}" for value in wrong.split() if not isinstance(judged(kind, document, value), Objection)]
    if right != "-":
        verdict = judged(kind, document, right.rstrip("*"))
        if isinstance(verdict, Objection) or bool(verdict.worked_out) != right.endswith("*"):
            found.append(f"refused or mismarked {right}: {verdict}")
    return found


def test_only_what_the_whole_quotation_says_is_vouched_for():
    assert {case: mistakes for case in CASES if (mistakes := mistakes_in(case))} == {}


def test_a_judgement_needs_a_quotation_that_is_in_the_document():
    assert judged("boolean", "It «renews by itself».", True).value is True
    with pytest.raises(Objection, match="not in the document"):
        finding(Reading("renews by itself", True), FieldSpec(type="boolean"), Source("It ends.", RULES, None))


def test_the_schema_can_say_which_comes_first_in_a_date():
    assert "`dates`" in str(judged("date", "01/02/2025", "2025-02-01"))
    assert judged("date", "01/02/2025", "2025-02-01", "day_first").value == date(2025, 2, 1)
    assert isinstance(judged("date", "01/02/2025", "2025-02-01", "month_first"), Objection)
    assert isinstance(judged("date", "13/02/2025", "2025-02-13", "month_first"), Objection)


def test_code_works_out_an_end_that_the_model_left_open():
    assert judged("date", "One year from 12 March 2026", None)[::2] == (date(2027, 3, 12), "2026-03-12 + 1 year")
    assert judged("date", "12 March 2026", None) is None


def test_a_start_and_a_term_may_stand_apart():
    document = "Start: «1 April 2026».\nThe goods are bolts.\nThe term is 18 months."
    found = judged("date", document, "2027-09-30", term_quote="18 months")
    assert found[1:] == ("1 April 2026 … 18 months", "2026-04-01 + 1 year 6 months - 1 day")
    assert isinstance(judged("date", document, "2026-11-30", term_quote="8 months"), Objection)
