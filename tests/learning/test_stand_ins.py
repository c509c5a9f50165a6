"""The messages are model-written."""

from random import Random

import pytest

from supervisor.learning.stand_ins import Draft
from supervisor.workspace.parameters import Parameter


def replaced(desk, text, tool=None, places=None):
    stand_ins = desk.services.learning.examples.teacher.stand_ins
    return desk.run(stand_ins.replaced, Draft(text, "en", Random(0)), "rider_one", tool, places or {})


@pytest.mark.parametrize(
    ("text", "personal", "kept"),
    [
        ("hi im priyanka raman and my bike never came", ["priyanka", "raman"], "my bike never came"),
        ("This is Will Young, the saddle is loose", ["Will", "Young"], "the saddle is loose"),
        ("send it to 7 quillon row, bath BA1 2QP instead", ["quillon", "BA1", "2QP"], "send it to"),
        ("call +44 7700 900123 or mail p.raman@corp.example", ["7700", "900123", "raman", "corp"], "or mail"),
        ("refund $20 of RN-4711 to the card ••••4242", ["4711", "4242"], "refund $20 of RN-"),
        ("my login is praman77, born 3 March 1984", ["praman", "1984"], "my login is"),
        ("see https://photos.example/p/raman or ask @praman", ["raman"], "or ask"),
        ("it is under rider_one", ["rider_one"], "it is under"),
    ],
)
def test_personal_values_are_replaced_and_the_request_stays(desk, text, personal, kept):
    new, _ = replaced(desk, text)
    assert kept in new and not [each for each in personal if each in new], new


def test_free_text_and_sensitive_arguments_get_made_up_values(desk):
    parameters = {"note": Parameter(example="ring twice"), "pin": Parameter(sensitive=True, example="1234")}
    tool = desk.built.workspace.tools["deliver_bike"].model_copy(update={"parameters": parameters})
    text, words = replaced(desk, "note that i am ill, pin ••••", tool, {"note": [(10, 18)], "pin": [(24, 28)]})
    assert text == f"note that ring twice, pin {words['pin'][0]}" and words["pin"][0].isdigit()
