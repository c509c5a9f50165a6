import ast
import operator
from decimal import ROUND_HALF_UP, Decimal

from supervisor import Refusal, tool

OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
SUM = {"description": "Numbers with + - * / and brackets", "pattern": r"[-(\d][\d.+\-*/() ]*", "max_length": 200}


@tool(
    access="public",
    use_when="Prices must be added up or compared.",
    not_when="Another tool already gives the amount.",
    parameters={"expression": SUM},
    examples=[
        "What is 12.5 + 30?",
        "Add up 19.99 + 5.01",
        "Work out 80 - 64.25",
        "How much is 3 * 14.5?",
        "Calculate 90 / 4",
    ],
)
def calculate(expression: str) -> Decimal:
    """Works out a sum, to two decimals."""
    try:
        return _value(ast.parse(expression, mode="eval").body).quantize(Decimal("0.01"), ROUND_HALF_UP)
    except (SyntaxError, ArithmeticError):
        raise Refusal("That is not a sum that I can work out.") from None


def _value(node: ast.expr) -> Decimal:
    match node:
        case ast.Constant(int() | float() as number):
            return Decimal(str(number))
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand)
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](_value(left), _value(right))
    raise SyntaxError
