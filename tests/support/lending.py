"""A workspace that is no shop."""

LIBRARY = {
    "supervisor.yaml": "format: 1\ndatabases: {main: {file: library.db, seed: seed.sql}}",
    "seed.sql": """
        CREATE TABLE loans (id INTEGER PRIMARY KEY, member TEXT, title TEXT, renewals INT, due TEXT);
        INSERT INTO loans VALUES (12, 'm1', 'The Hobbit', 0, '2031-01-28'), (7, 'm1', 'Moby Dick', 0, '2031-01-31');
        INSERT INTO loans VALUES (3, 'm1', 'Dune', 0, '2031-02-14'), (99, 'm2', 'Emma', 0, '2031-01-31');
        CREATE TABLE bookings (member TEXT, day TEXT, room TEXT, people INT);
    """,
    "agents/loans.yaml": "description: Borrowed books, renewals and fines.\ntools: [list_loans, renew_loan, get_fines]",
    "agents/rooms.yaml": "description: Study rooms.\ntools: [book_room]",
    "agents/help.yaml": "description: The library's rules.\ntools: [search_help]",
    "indexes/help/index.yaml": "access: public",
    "indexes/help/visit.md": "# Visiting\n## Lockers\nLockers take a coin.\n## Bicycles\nPark bicycles in the yard.",
    "tools/search_help.yaml": """
        description: Searches the rules.
        access: public
        search: help
        examples: [when are you open, how many may I borrow, can children join, is there wifi, what does a card cost]
    """,
    "tools/list_loans.yaml": """
        description: Lists the member's loans.
        access: own
        sql: SELECT id, title, due FROM loans WHERE member = :user_id ORDER BY id DESC
        examples: [what books do I have out, show my loans, when are my books due, what have I borrowed, list my items]
    """,
    "tools/get_fines.yaml": """
        description: Shows the late fees that the member owes.
        use_when: The member asks about fines.
        access: own
        sql: SELECT 3.5 AS amount, :user_id AS member
        reply: You owe {{ amount | money }}.
    """,
    "tools/renew_loan.yaml": """
        description: Renews a loan.
        access: own
        parameters: {loan_id: {type: integer, description: Loan number, from: list_loans}}
        action:
          preview: SELECT id, title FROM loans WHERE id = :loan_id AND member = :user_id
          summary: Renew {{ title }}
        sql: UPDATE loans SET renewals = renewals + 1 WHERE id = :loan_id
        examples: [renew my book, can I keep it longer, extend my loan, I need more time with it, please renew loan 44]
    """,
    "tools/book_room.yaml": """
        description: Books a study room.
        access: own
        parameters:
          day: {type: date}
          room: {enum: [quiet, group, computer]}
          people: {type: integer, minimum: 1, maximum: 8}
        action:
          preview: SELECT substr(:day, 6) = '12-25' AS is_closed
          refuse: {if: is_closed, say: We are closed on that day.}
        sql: INSERT INTO bookings VALUES (:user_id, :day, :room, :people)
        examples: [book a room, I need a study room tomorrow, reserve a group room for 4, get a room on friday, a room]
    """,
}
