import pytest

from tests.support.desk import write_files

LIBRARY = {
    "supervisor.yaml": "format: 1\nlanguages: [en]\ndatabases: {main: {seed: seed.sql}}",
    "seed.sql": """
        CREATE TABLE loans (book TEXT, reader TEXT, weeks INTEGER);
        INSERT INTO loans VALUES ('Emma', 'kim', 2), ('Dune', 'lee', 2);
    """,
    "agents/desk.yaml": "description: Library loans.\ntools: [my_loans, renew, all_loans, hours]",
    "tools/my_loans.yaml": """
        description: Lists the reader's loans.
        access: own
        sql: SELECT book, weeks FROM loans WHERE reader = :user_id
    """,
    "tools/all_loans.yaml": "description: Lists every loan.\naccess: [librarian]\nsql: SELECT * FROM loans",
    "tools/renew.yaml": """
        description: Renews a loan.
        access: own
        parameters: {book: The title}
        action:
          preview: SELECT weeks FROM loans WHERE book = :book AND reader = :user_id
          summary: Renew {{ book }}
        sql: UPDATE loans SET weeks = weeks + 2 WHERE book = :book
    """,
    "tools/hours.py": '''
        from supervisor import tool

        print("noise on loading")

        @tool(access="public")
        def hours() -> str:
            """Gives the opening hours."""
            print("noise on calling")
            return "9 to 5"
    ''',
}


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """A small workspace."""
    return write_files(tmp_path_factory.mktemp("library"), LIBRARY)
