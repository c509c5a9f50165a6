"""indexes/NAME/index.yaml"""

from pydantic import PositiveFloat

from supervisor.caller import Access
from supervisor.workspace.base import Format


class IndexSpec(Format):
    access: Access
    description: str = ""
    min_evidence: PositiveFloat | None = None
    """How well a passage must match to be given as the answer. By default it follows the size of the index."""
