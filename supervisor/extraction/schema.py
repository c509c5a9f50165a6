"""The schema file: which fields to read, and of what type."""

from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, create_model, model_validator

from supervisor.workspace.base import Format, Identifier
from supervisor.workspace.documents import Document

Value = str | int | Decimal | bool | date
MAX_FIELDS = 50
TYPES: dict[str, Any] = {
    "string": str,
    "integer": Annotated[int, Field(gt=-(2**63), lt=2**63)],  # what a database column holds
    "decimal": Decimal,
    "boolean": bool,
    "date": date,
}


class FieldSpec(Format):
    type: Literal["string", "integer", "decimal", "boolean", "date"] = "string"
    description: str = ""


class Schema(Format):
    description: str = ""
    fields: dict[Identifier, FieldSpec] = Field(min_length=1, max_length=MAX_FIELDS)

    @model_validator(mode="after")
    def _columns_differ(self) -> Self:
        names = [name.lower() for name in self.columns()]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"the table would have two columns named {twice}; rename that field")
        return self

    def columns(self) -> list[str]:
        return ["document", *(column for name in self.fields for column in (name, f"{name}_quote")), "problems"]

    def output_type(self) -> type[BaseModel]:
        """What the model must return: for each field a quotation and a value, or null."""
        readings = {
            kind: create_model(f"{kind.title()}Reading", quote=(str, ...), value=(annotation | None, ...))
            for kind, annotation in TYPES.items()
        }
        # By alias, as a field may be named like an attribute of a pydantic model: `copy`, `json`.
        fields: dict[str, Any] = {
            f"field_{at}": (readings[spec.type] | None, Field(None, alias=name, description=spec.description or None))
            for at, (name, spec) in enumerate(self.fields.items())
        }
        return create_model("Fields", **fields)


def load_schema(file: Path) -> Schema:
    return Document.read(file, str(file)).parse(Schema)
