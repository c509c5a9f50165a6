"""A small workspace with a tool of each common kind."""

LIBRARY = {
    "supervisor.yaml": """
        format: 1
        languages: [en]
        databases: {main: {seed: seed.sql}}
        demo: {user: ann}
    """,
    "seed.sql": """
        CREATE TABLE loans (id TEXT, reader TEXT, title TEXT, renewals INTEGER);
        INSERT INTO loans VALUES ('LN-101', 'ann', 'Seeded Atlas', 0), ('LN-202', 'bob', 'Seeded Poems', 0);
    """,
    "agents/loans.yaml": "{description: Borrowed books., tools: [due_date, renew_loan, email_receipt]}",
    "agents/rooms.yaml": "{description: Study rooms., tools: [free_rooms, book_room]}",
    "tools/due_date.yaml": """
        description: Says when a loan is due.
        access: own
        parameters: {loan_id: {description: The loan, example: LN-100}}
        sql: SELECT title FROM loans WHERE id = :loan_id AND reader = :user_id
        examples: ["When is LN-101 due?", when is my loan due, due date of LN-300, what day is my book due, is it due]
    """,
    "tools/renew_loan.yaml": """
        description: Renews a loan.
        access: own
        parameters: {loan_id: {description: The loan, example: LN-100}}
        action: {preview: "SELECT title FROM loans WHERE id = :loan_id AND reader = :user_id"}
        sql: UPDATE loans SET renewals = renewals + 1 WHERE id = :loan_id
        examples: [Renew LN-101, renew my loan, please renew LN-300, I want to renew a book, extend and renew it]
    """,
    "tools/email_receipt.yaml": """
        description: E-mails a receipt.
        access: own
        email: {to: "{{ user_id }}@example.com", subject: Receipt, body: Thank you.}
        examples: [Email me a receipt, send my receipt, email the receipt, I need a receipt by email, receipt please]
    """,
    "tools/free_rooms.yaml": """
        description: Lists the free study rooms.
        access: public
        http: {url: "${ROOMS_URL}/free"}
        examples: ["Which rooms are free?", any free rooms, list the free rooms, is a room free, show free study rooms]
    """,
    "tools/book_room.yaml": """
        description: Reserves a seminar hall.
        access: own
        action: {confirm: customer}
        http: {url: "${ROOMS_URL}/book", method: POST, json: {reader: "{{ user_id }}"}}
        examples: [Reserve the seminar hall, reserve a hall, I want to reserve the hall, hall reservation, reserve it]
    """,
}


# Also a Python tool that leaves a mark, an MCP tool, a list of candidates, a rule and a sensitive value.
WHOLE_LIBRARY = LIBRARY | {
    "supervisor.yaml": LIBRARY["supervisor.yaml"].rstrip(" ")
    + """        claims: [branch]
        values: {most_renewals: 1}
        mcp_servers: {far: {url: "${ROOMS_URL}/mcp"}}
    """,
    "agents/loans.yaml": "{description: Borrowed books., tools: [my_loans, due_date, renew_loan, email_receipt]}",
    "agents/rooms.yaml": """
        description: The house.
        tools: [free_rooms, book_room, opening_hours, print_poster, set_pin]
    """,
    "tools/my_loans.yaml": """
        description: Lists the reader's loans.
        access: own
        sql: SELECT id, title, renewals FROM loans WHERE reader = :user_id ORDER BY id
        choices: {value: id, match: title}
        examples: [list my loans, what have I borrowed, show all that I borrowed, my borrowed books]
    """,
    "tools/renew_loan.yaml": """
        description: Renews a loan.
        access: own
        parameters: {loan_id: {description: The loan, example: LN-100, from: my_loans}}
        action:
          resource: loan_id
          preview: SELECT id, title, renewals FROM loans WHERE id = :loan_id AND reader = :user_id
          refuse: {if: renewals >= most_renewals, say: That cannot be renewed again.}
        sql: UPDATE loans SET renewals = renewals + 1 WHERE id = :loan_id
        examples: [Renew LN-101, renew my loan, please renew LN-300, I want to renew a book, extend and renew it]
    """,
    "tools/opening_hours.py": """
        from pathlib import Path

        from supervisor import tool


        @tool(access="public", examples=["what are the opening hours", "when do you open", "opening hours please"])
        def opening_hours() -> str:
            '''Gives the opening hours.'''
            Path(__file__).with_suffix(".called").touch()
            return "From nine to five."
    """,
    "tools/print_poster.yaml": """
        description: Prints a poster.
        access: signed_in
        mcp: far
        examples: [print a poster, I want a poster printed, print my poster, poster printing please]
    """,
    "tools/set_pin.yaml": """
        description: Sets the PIN.
        access: own
        parameters: {pin: {description: The new PIN, pattern: '[0-9]{4}', sensitive: true}}
        action: {confirm: customer}
        http: {url: "${ROOMS_URL}/pin", method: POST, json: {reader: "{{ user_id }}", pin: "{{ pin }}"}}
        examples: [set my PIN to 1234, change my PIN, I want a new PIN, reset the PIN, new PIN please]
    """,
}
