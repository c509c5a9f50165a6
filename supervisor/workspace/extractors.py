"""extractors/NAME.yaml, which is also the schema of `supervisor extract`: the fields to read, and their types."""

from typing import Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, model_validator

from supervisor.workspace.base import Access, Format, Identifier

MAX_FIELDS = 50


class FieldSpec(Format):
    type: Literal["string", "integer", "decimal", "boolean", "date"] = "string"
    description: str = ""
    many: bool = False
    unit: Literal["days", "months", "years"] | None = None
    """For the length of a term."""

    @model_validator(mode="after")
    def _unit_fits(self) -> Self:
        if self.unit and self.type not in ("integer", "decimal"):
            raise ValueError("`unit` needs `type: integer` or `type: decimal`")
        return self


class Schema(Format):
    description: str = ""
    fields: dict[Identifier, FieldSpec] = Field(min_length=1, max_length=MAX_FIELDS)
    dates: Literal["day_first", "month_first"] | None = None
    """How the documents write 01/02/2025."""
    access: Access | None = None
    budget_usd: NonNegativeFloat | None = None
    budget_seconds: PositiveFloat | None = None
    """These three are for one request to the server."""

    @model_validator(mode="after")
    def _columns_differ(self) -> Self:
        names = [name.lower() for name in self.columns()]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"the table would have two columns named {twice}; rename that field")
        return self

    def columns(self) -> list[str]:
        own = [column for name in self.fields for column in (name, f"{name}_quote")]
        works_out = any(spec.type == "date" or spec.unit for spec in self.fields.values())
        return ["document", *own, "problems", *["worked_out"] * works_out, "document_path"]


class Extractor(Schema):
    access: Access
