"""indexes/NAME/index.yaml"""

from supervisor.caller import Access
from supervisor.workspace.base import Format


class IndexSpec(Format):
    access: Access
    description: str = ""
