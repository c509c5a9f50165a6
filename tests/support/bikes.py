"""A first-day workspace that hires out bicycles, for the tests of learning."""

from tests.support.desk import write_files

RENTAL = "rental_id: {description: The rental, example: RN-100}"
OWN = "SELECT id FROM rentals WHERE id = :rental_id AND :user_id IS NOT NULL"
FILES = {
    "supervisor.yaml": "{format: 1, languages: [en], guests: true, databases: {main: {seed: seed.sql}}}",
    "seed.sql": """
        CREATE TABLE rentals (id TEXT, changes INTEGER);
        INSERT INTO rentals VALUES ('RN-4711', 0), ('RN-5822', 0);
    """,
    "agents/rentals.yaml": "{description: Hired bicycles., tools: [due_back, cancel_rental, deliver_bike]}",
    "agents/workshop.yaml": "{description: Repairs., tools: [repair_times]}",
    "tools/due_back.yaml": f"""
        title: see when a bike is due
        description: Says when a bike is due back.
        access: signed_in
        parameters: {{{RENTAL}}}
        sql: {OWN}
        examples: ["When is RN-101 due?", when is my bike due, due date of RN-300, what day is my bike due, is it due]
    """,
    "tools/cancel_rental.yaml": f"""
        title: cancel a rental
        description: Cancels a rental.
        access: signed_in
        parameters: {{{RENTAL}}}
        action: {{preview: "{OWN}"}}
        sql: UPDATE rentals SET changes = changes + 1 WHERE id = :rental_id
        examples: [Cancel RN-101, cancel my rental, please cancel RN-300, I want to cancel the hire, cancel the bike]
    """,
    "tools/deliver_bike.yaml": f"""
        title: have a bike delivered
        description: Delivers a hired bike to an address.
        access: signed_in
        parameters:
          {RENTAL}
          address: {{description: Where to}}
        action: {{preview: "{OWN}"}}
        sql: UPDATE rentals SET changes = changes + 1 WHERE id = :rental_id AND :address IS NOT NULL
        examples: [Deliver RN-101, deliver my bike, please deliver RN-300, I want the bike delivered, deliver it to me]
    """,
    "tools/repair_times.yaml": """
        title: see the workshop's times
        description: Lists the free times for a repair.
        access: public
        sql: SELECT 'noon' AS time
        examples: ["When can you repair it?", repair times, free repair slots, I need a repair, workshop slots]
    """,
}
CANCEL, DELIVER, DUE = ({"agent": "rentals", "tool": tool} for tool in ("cancel_rental", "deliver_bike", "due_back"))
REPAIR = {"agent": "workshop", "tool": "repair_times"}


def bike_hire(folder):
    return write_files(folder, FILES)


def label(desk, message, given, user="rider"):
    turn = desk.person(user).say(message)["turn_id"]
    desk.admin.post(f"/admin/review/{turn}/label", given).raise_for_status()
    return turn


def listed(desk, what):
    return {each["id"]: each for each in desk.admin.get(f"/admin/{what}").raise_for_status().json()["items"]}
