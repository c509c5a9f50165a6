from datetime import date
from decimal import Decimal

import pytest

from supervisor.extraction.evidence import objection
from supervisor.extraction.schema import Value
from supervisor.retrieval.citations import comparable


@pytest.mark.parametrize(
    ("value", "quote"),
    [
        ("ACME Ltd", "between Acme\nLtd and"),
        (Decimal("12500.5"), "$12,500.50"),
        (Decimal("12500.5"), "12.500,50 €"),
        (Decimal("12500.5"), "12 500,50 €"),
        (2_500_000, "$2.5 million"),
        (125_000_000, "금 1억 2천 5백만 원"),
        (date(2025, 3, 1), "the 1st of March, 2025"),
        (date(2025, 3, 1), "2025년 3월 1일"),
        (date(2025, 3, 1), "01.03.25"),
        (True, "renews by itself"),
    ],
)
def test_a_value_may_be_written_in_many_ways(value: Value, quote: str) -> None:
    assert objection(value, quote, comparable(f"It says: {quote}.")) is None


@pytest.mark.parametrize(
    ("value", "quote"),
    [
        ("Globex", "Acme pays"),
        (12, "pays $12"),
        (500, "500 from"),
        (13_000, "$12,500"),
        (date(2025, 4, 1), "1 March 2025"),
        (date(2026, 3, 1), "1 March 2025"),
        (True, " "),
        (True, "renews by itself"),
    ],
)
def test_what_the_document_does_not_say_is_refused(value: Value, quote: str) -> None:
    assert objection(value, quote, comparable("Acme pays $12,500 from 1 March 2025."))
