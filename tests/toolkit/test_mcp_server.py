"""`supervisor mcp`, with the official SDK's client."""

import json

from mcp import Client, StdioServerParameters

from tests.support.servers import COMMAND, SECRET, environment


async def test_a_client_reads_and_proposes_and_only_a_person_confirms(library, open_desk):
    desk, stray = open_desk(library), []

    async def notice(message):
        stray.append(message)

    arguments = ["mcp", "--user", "kim", "--workspace", str(library), "--data-dir", str(desk.settings.data_dir)]
    server = StdioServerParameters(command=COMMAND, args=arguments, env=environment(jwt_secret=SECRET))
    async with Client(server, message_handler=notice) as client:

        async def call(name, **given):
            result = await client.call_tool(name, given)
            return result.is_error, json.loads(result.content[0].text)

        tools = {tool.name: tool.annotations.read_only_hint for tool in (await client.list_tools()).tools}
        assert tools == {"hours": True, "my_loans": True, "renew": False}
        assert (await call("hours"))[1]["text"] == "9 to 5"
        assert (await call("my_loans"))[1]["rows"] == [{"book": "Emma", "weeks": 2}]
        assert (await call("renew", book="Dune"))[1]["outcome"] == "empty"
        for name, given in [("all_loans", {}), ("confirm", {}), ("my_loans", {"user_id": "lee"})]:
            failed, answer = await call(name, **given)
            assert (failed, answer["outcome"]) == (True, "refused")
        _, proposal = await call("renew", book="Emma")

    assert not stray  # what the workspace printed did not reach the protocol
    kim = desk.person("kim")
    action = kim.get(f"/actions/{proposal['action_id']}").json()
    assert action["token"] not in json.dumps(proposal)
    assert desk.sql("SELECT weeks FROM loans WHERE book = 'Emma'") == [(2,)]
    assert kim.confirm(action).status_code == 200
    assert desk.sql("SELECT weeks FROM loans WHERE book = 'Emma'") == [(4,)]
