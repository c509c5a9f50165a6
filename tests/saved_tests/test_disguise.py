import pytest

from supervisor.errors import Conflict
from supervisor.saved_tests.disguise import Disguise, is_personal

MADE_UP = ["1 Alder Street", "2 Birch Street", "3 Cedar Street, Exeter", "Marta Okafor"]


@pytest.mark.parametrize(
    ("text", "personal"),
    [
        ("메일은jin@mail.test예요", "jin@mail"),
        ("전화는010-2345-6789입니다", "2345-6789"),
        ("ring ＋４４ ２０ ７９４６ ０９５８", "７９４６ ０９５８"),
        ("see https://social.test/jin", "social"),
    ],
)
def test_what_shows_is_replaced_wherever_it_stands(text, personal):
    (disguise := Disguise(MADE_UP, ())).hide_what_shows(text)
    assert personal not in disguise.text(text)


def test_ids_days_and_amounts_stay():
    text = "ORD-10000123 came on 2030-03-12, refund 1000000 or 12345.67"
    (disguise := Disguise(MADE_UP, ())).keep(1000000)
    disguise.hide_what_shows(text)
    assert disguise.text(text, by_word=True) == text


def test_a_corrected_part_gets_the_stand_in_that_it_has_in_the_whole():
    (disguise := Disguise(MADE_UP, ())).hide("61 Weißdorn Street")
    number, name, street = disguise.text("61  Weißdorn Street").split()
    assert (number != "61", name != "Weißdorn", street) == (True, True, "Street")
    assert disguise.text("sorry, number 61", by_word=True) == f"sorry, number {number}"


def test_columns_are_known_by_the_words_of_their_names():
    assert all(map(is_personal, ["old_address", "shipCity", "EMAIL", "card_last4"]))
    assert not any(map(is_personal, ["items", "description", "capacity"]))


def test_too_many_values_are_refused():
    with pytest.raises(Conflict, match="over 300"):
        Disguise(MADE_UP, ()).hide_what_shows(" ".join(f"a{number}@mail.test" for number in range(400)))
