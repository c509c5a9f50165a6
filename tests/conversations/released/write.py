"""How conversations.json was made. Never write it anew: add a folder for a later release.

git archive 7d7f67c | tar -xC RELEASED && cd RELEASED && PYTHONPATH=. python -P THIS_FILE
"""

import json
import tempfile
from pathlib import Path

from supervisor.app import build
from supervisor.settings import Settings
from tests.support.desk import Desk
from tests.support.servers import SECRET

OPENINGS = {
    "which order": "I want my money back",
    "which address": "I have to update the shipping address on ORD-1001",
    "two questions": "Where is my parcel? Also, please email me an invoice",
    "a lookup": "What was I charged for ORD-1003?",
    "a list": "Show my orders",
    "a person offered": "Please move the delivery of ORD-1002 to Saturday morning",
}

with tempfile.TemporaryDirectory() as data:
    settings = Settings(workspace=Path.cwd(), data_dir=data, jwt_secret=SECRET, rate_limit=0)
    with Desk(settings, build(settings)) as desk:
        ids = {name: desk.person("c1").say(message)["conversation_id"] for name, message in OPENINGS.items()}
        stored = {
            name: json.loads(desk.run(desk.services.records.store.get, f"conversation:{ids[name]}")) for name in ids
        }
    Path(__file__).with_name("conversations.json").write_text(json.dumps(stored) + "\n")
