"""A workspace of 30 agents with 5 tools each, made from model-written subjects and sentence frames."""

import json
from dataclasses import dataclass
from pathlib import Path

# An agent; three English names for its subject; one that no example uses; two Korean names.
SUBJECTS = """
flights | flight, plane ticket, air fare | seat on the aircraft | 항공권, 비행기 표
hotels | hotel booking, hotel room, overnight stay | suite at the resort | 호텔 예약, 숙소
car_hire | rental car, car hire, hired vehicle | rented van | 렌터카, 차량 대여
trains | train ticket, rail pass, railway journey | seat on the sleeper carriage | 기차표, 열차 승차권
cruises | cruise, ship cabin, sea voyage | ocean liner trip | 크루즈, 유람선 여행
mortgages | mortgage, home loan, property loan | loan on the house | 주택 담보 대출, 모기지
cards | credit card, charge card, Visa card | Mastercard | 신용카드, 법인 카드
savings | savings account, term deposit, savings plan | high-interest deposit | 적금, 정기 예금
pensions | pension, retirement plan, annuity | old-age fund | 연금, 퇴직 연금
transfers | wire transfer, remittance, bank transfer | money sent abroad | 해외 송금, 계좌 이체
car_insurance | car insurance, motor policy, auto cover | driver's insurance | 자동차 보험, 차량 보험
health_insurance | health insurance, medical cover, health plan | hospital insurance | 건강 보험, 실손 보험
pet_care | vet visit, pet check-up, dog grooming | kitten's vaccination | 동물 병원 예약, 반려견 미용
dentists | dental appointment, dentist visit, teeth cleaning | root canal | 치과 예약, 스케일링
pharmacy | prescription, medicine refill, pharmacy order | repeat medication | 처방전, 약 조제
mobile | mobile plan, SIM card, phone contract | cellular subscription | 휴대폰 요금제, 유심
broadband | broadband, home internet, fibre line | wifi service | 초고속 인터넷, 광랜
streaming | streaming subscription, TV package, movie channel | video-on-demand pass | 스트리밍 구독, 영화 채널
electricity | electricity supply, power tariff, electric meter | energy contract | 전기 요금제, 전력 계약
water | water supply, water meter, sewer service | tap water connection | 수도 계약, 상수도
waste | bin collection, rubbish pickup, recycling service | garbage removal | 쓰레기 수거, 재활용 수거
parking | parking permit, garage space, parking spot | car park pass | 주차권, 정기 주차
gyms | gym membership, fitness class, personal training | workout session | 헬스장 회원권, 피티 수업
courses | language course, evening class, tuition | French lessons | 어학 강좌, 수강 신청
childcare | daycare place, nursery place, babysitter | kindergarten spot | 어린이집 등록, 아이 돌봄
concerts | concert ticket, festival pass, theatre seat | opera ticket | 콘서트 표, 공연 예매
restaurants | table reservation, dinner booking, restaurant table | lunch at the bistro | 식당 예약, 저녁 식사 자리
removals | house move, moving truck, removal crew | furniture movers | 이사 예약, 포장 이사
cleaning | home cleaning, maid service, carpet cleaning | housekeeper visit | 집 청소, 가사 도우미
hosting | web hosting, domain name, cloud server | website plan | 웹 호스팅, 도메인
"""
# For each tool: English and Korean frames to learn from, then one of each that is held out.
FRAMES = {
    "status": (
        ["what is the status of my {}", "is my {} confirmed", "any update on the {}", "check on my {}",
         "has my {} gone through", "where do things stand with my {}"],
        ["{} 상태 확인해 주세요", "{} 확정됐나요", "{} 진행 상황 알려 줘", "{} 어떻게 되고 있어요"],
        "I'm wondering whether the {} has been approved yet", "{} 처리가 다 끝났는지 궁금합니다",
    ),
    "cost": (
        ["how much is my {}", "what do I pay for the {}", "price of my {}", "what was I charged for my {}",
         "show the fees for my {}", "why is my {} so expensive"],
        ["{} 비용이 얼마예요", "{} 금액 알려 주세요", "{} 얼마 내야 하나요", "{} 청구 내역 보여 줘"],
        "tell me what the {} is costing me", "{}에 돈이 얼마나 나가는지 궁금합니다",
    ),
    "documents": (
        ["I need the paperwork for my {}", "show the documents for my {}", "where is the certificate for the {}",
         "get me a copy of the {} agreement", "proof of my {} please", "download the PDF for my {}"],
        ["{} 서류가 필요해요", "{} 증명서 보여 주세요", "{} 계약서 사본 주세요", "{} 확인서 어디서 받아요"],
        "my employer wants a written record of the {}", "회사에 낼 {} 증빙 자료를 받고 싶습니다",
    ),
    "renew": (
        ["renew my {}", "I want to extend the {}", "book the same {} again", "please keep my {} going for longer",
         "repeat my {}", "sign me up for the {} once more"],
        ["{} 갱신해 주세요", "{} 연장하고 싶어요", "{} 다시 신청할게요", "{} 한 번 더 해 줘"],
        "I'd like another round of the {}", "{} 기간을 더 늘리고 싶습니다",
    ),
    "cancel": (
        ["cancel my {}", "I don't want the {} any more", "please stop my {}", "terminate the {}",
         "call off my {}", "I need to end my {}"],
        ["{} 취소해 주세요", "{} 해지할게요", "{} 그만두고 싶어요", "{} 없애 줘"],
        "plans have changed, so drop the {}", "사정이 생겨서 {} 철회하겠습니다",
    ),
}  # fmt: skip
NEW_STATE = {"renew": "renewed", "cancel": "cancelled"}
DOMAINS = [[cell.strip().split(", ") for cell in line.split("|")] for line in SUBJECTS.strip().splitlines()]
AGENTS, TOOLS = len(DOMAINS), len(DOMAINS) * len(FRAMES)


@dataclass(frozen=True)
class Case:
    text: str
    agent: str
    tool: str
    new_name: bool


def write(folder: Path) -> Path:
    """JSON is YAML."""
    files: dict[str, object] = {
        "supervisor.yaml": {"format": 1, "databases": {"main": {"file": "services.db", "seed": "seed.sql"}}}
    }
    for (agent,), english, _, korean in DOMAINS:
        tools = {f"{kind}_{agent}": _tool(kind, agent, english, korean) for kind in FRAMES}
        files[f"agents/{agent}.yaml"] = {"description": f"The customer's {' or '.join(english)}.", "tools": [*tools]}
        files |= {f"tools/{name}.yaml": tool for name, tool in tools.items()}
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
    (folder / "seed.sql").write_text(
        "CREATE TABLE services (customer TEXT, domain TEXT, status TEXT, cost TEXT, documents TEXT);"
    )
    return folder


def _tool(kind: str, agent: str, english: list[str], korean: list[str]) -> dict[str, object]:
    in_english, in_korean, *_ = FRAMES[kind]
    examples = [frame.format(name) for frame in in_english for name in english]
    examples += [frame.format(name) for frame in in_korean for name in korean]
    theirs, tool = f"WHERE customer = :user_id AND domain = '{agent}'", {"access": "own", "examples": examples}
    if kind in NEW_STATE:
        return tool | {
            "description": f"{kind.title()}s the customer's {english[0]}.",
            "action": {"preview": f"SELECT status FROM services {theirs}"},
            "sql": f"UPDATE services SET status = '{NEW_STATE[kind]}' {theirs}",
        }
    description = f"Gives the {kind} of the customer's {english[0]}."
    return tool | {"description": description, "sql": f"SELECT {kind} FROM services {theirs}"}


def held_out() -> list[Case]:
    """For each tool, three messages in frames that no example has."""
    return [
        Case(frame.format(name), agent, f"{kind}_{agent}", new_name=name == unseen)
        for (agent,), english, (unseen,), korean in DOMAINS
        for n, (kind, (_, _, in_english, in_korean)) in enumerate(FRAMES.items())
        for frame, name in ((in_english, english[n % 3]), (in_korean, korean[n % 2]), (in_english, unseen))
    ]
