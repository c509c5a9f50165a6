from datetime import date, datetime

import pytest
from ruamel.yaml import YAML

from supervisor.desk.hours import back_at, when_to_expect
from supervisor.errors import WorkspaceError
from supervisor.workspace.config import Config
from supervisor.workspace.documents import Document

MONDAY = date(2027, 1, 4).toordinal()
OFFICE = ["9:00-17:00"] * 5 + [""] * 2


def config_of(hours, zone="UTC"):
    content = YAML().load(f"format: 1\ntimezone: {zone}\nhours: {hours}")
    return Document("supervisor.yaml", content).parse(Config)


def week_of(hours):
    days = (config_of(hours).hours.on(date.fromordinal(MONDAY + ahead)) for ahead in range(7))
    return [" ".join("-".join(f"{at // 60}:{at % 60:02}" for at in span) for span in spans) for spans in days]


@pytest.mark.parametrize(
    "hours",
    [
        "Mon-Fri 9:00-17:00",
        "MON \N{EN DASH} FRI, 09:00 \N{EN DASH} 17:00",
        "Monday to Friday, 9am to 5pm",
        "M-F 9-5",
        "9 a.m. - 5 p.m., weekdays",
        "mon-fri 0900-1700; weekends closed",
        "Mo.-Fr. 9.00-17.00 Uhr",
        "montags bis freitags von 9 bis 17 Uhr",
        "평일 09:00~17:00 (주말 휴무)",
        "월요일부터 금요일까지 오전 9시부터 오후 5시까지",
        "월~금 9시~17시, 토·일 휴무",
        "[Daily 9-17, Sat-Sun closed]",
        "{mon-fri: 9-17, sat: closed, sun: , holidays: []}",
        "{weekdays: [09:00, 17:00], weekend: false}",
        "{weekdays: {open: 9, close: 17.00}}",
        "{days: [mon, tue, wed, thu, fri], from: '09:00', to: '17:00', holidays: [2026-12-25]}",
        "[{start: 9:00, end: 17:00, days: Mon-Fri}]",
        "|\n  Mon-Wed: 9-5pm\n\n  Thurs & Fri: 9-17h",
    ],
)
def test_office_hours_as_teams_type_them(hours):
    assert week_of(hours) == OFFICE


@pytest.mark.parametrize(
    ("hours", "week"),
    [
        ("24/7", ["0:00-24:00"] * 7),
        ("daily 00:00-24:00", ["0:00-24:00"] * 7),
        ("Mon 9-12, 1-5:30", ["9:00-12:00 13:00-17:30", *[""] * 6]),
        ("월 9시 30분~12시", ["9:30-12:00", *[""] * 6]),
        ("Sun-Mon 22:00-06:00", ["22:00-30:00", *[""] * 5, "22:00-30:00"]),
        ("Mon noon-midnight, Tue 1-5pm, Wed 12-8", ["12:00-24:00", "13:00-17:00", "12:00-20:00", *[""] * 4]),
        ("[Fri 9-13, Mon-Fri 9-17]", [*OFFICE[:4], "9:00-13:00", "", ""]),
        ("[Mon-Tue 9-12, Tue 14-18]", ["9:00-12:00", "9:00-12:00 14:00-18:00", *[""] * 5]),
        (
            "{mon-fri: 9-17, 2027-01-04: 10-12, closed: [2027-01-05 - 2027-01-07, 8.1.2027]}",
            ["10:00-12:00", *[""] * 6],
        ),
    ],
)
def test_breaks_nights_and_exceptions(hours, week):
    assert week_of(hours) == week


@pytest.mark.parametrize(
    ("hours", "cause"),
    [
        ("9-17", "needs both days and times"),
        ("Mon-Fri 9-5 EST", "`est`, which is no day or time"),
        ("Mondy 9-17", "Did you mean `monday`"),
        ("Mon 1-5", "by day or by night"),
        ("Mon 9-25", "past 24:00"),
        ("Mon 9:75-17", "no time of day"),
        ("Mon 9", "a start and an end"),
        ("[Mon 9-17, 30.2.2027 closed]", "no date"),
        ("Sun closed", "no day of the week"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(hours, cause):
    with pytest.raises(WorkspaceError, match=rf"supervisor.yaml:3: hours: .*{cause}"):
        config_of(hours)


@pytest.mark.parametrize(
    ("hours", "moment", "back"),
    [
        ("Mon-Fri 9-17", "2027-01-04T08:00Z", None),
        ("Mon-Fri 9-17", "2027-01-04T16:00Z", "2027-01-05T08:00Z"),
        ("Mon-Fri 9-17", "2027-03-26T18:00Z", "2027-03-29T07:00Z"),  # the clocks go forward on that Sunday
        ("[Mon-Fri 9-17, 2027-01-04 closed]", "2027-01-02T12:00Z", "2027-01-05T08:00Z"),
        ("Mon 22-6", "2027-01-05T03:00Z", None),
    ],
)
def test_staff_are_back_by_the_workspaces_clock(hours, moment, back):
    found = back_at(config_of(hours, "Europe/Berlin"), datetime.fromisoformat(moment))
    assert found == (back and datetime.fromisoformat(back))


@pytest.mark.parametrize(
    ("hours", "language", "said"),
    [
        ("Mon 9-17", "en", "back on Monday, January 4, 2027 at 9:00 AM (Korean Standard Time)"),
        ("Mon 9-17", "ko", "2027년 1월 4일 월요일"),
        ("Mon 9-17", "de", "Montag, 4. Januar 2027, ab 09:00 Uhr"),
        ("Sat 9-12, 12-14", "en", "until 2:00 PM"),
        ("24/7", "en", "Our team is at work now."),
        ("", "en", ""),
    ],
)
def test_the_sentence_says_when(shop, hours, language, said):
    say, saturday = shop.services.gate.phrases.speaker(language), datetime.fromisoformat("2027-01-02T01:00Z")
    sentence = when_to_expect(config_of(hours, "Asia/Seoul"), say, language, saturday)
    assert said in sentence and bool(said) == bool(sentence)
