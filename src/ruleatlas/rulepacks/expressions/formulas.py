"""The `{"expr": ...}` form: each allowed kind of syntax node becomes a closure, and any other is refused."""

import ast
import operator
from dataclasses import replace
from typing import Any

from ruleatlas.rulepacks.expressions import loops, names, operators, sequences
from ruleatlas.rulepacks.expressions.comparisons import comparison
from ruleatlas.rulepacks.expressions.frame import Frame, Place
from ruleatlas.rulepacks.expressions.functions import FUNCTIONS, QUANTIFIERS, quantifier
from ruleatlas.rulepacks.expressions.scope import Scope
from ruleatlas.rulepacks.expressions.shapes import A_BOOLEAN, ANYTHING, Shape, either
from ruleatlas.rulepacks.expressions.syntax import Source
from ruleatlas.rulepacks.expressions.terms import FLAWED, Term, composed, literal
from ruleatlas.rulepacks.limits import MAX_FORMULA_DEPTH, MAX_NUMBER, exceeded
from ruleatlas.rulepacks.nodes import Flaw, Problems, unknown
from ruleatlas.rulepacks.values import ARRAY, BOOLEAN, KINDS, NUMBER, STRING

TOO_DEEP = f"an expression, with the definitions that it uses, is more than {MAX_FORMULA_DEPTH} deep"
REFUSED_OPERATORS = {ast.Div: "there is no '/'; use '//'", ast.Pow: "there is no '**'; multiply instead"}


def compile_formula(source: Source, scope: Scope, problems: Problems, definitions: names.Compile) -> Term:
    tree = source.parse()
    scope.vocabulary.count_nodes(sum(isinstance(node, ast.expr) for node in ast.walk(tree)), source.path)
    return _Compiler(source, scope, problems, definitions).term(tree)


class _Compiler:
    def __init__(self, source: Source, scope: Scope, problems: Problems, definitions: names.Compile) -> None:
        self.source = source
        self.scope = scope
        self.problems = problems
        self.definitions = definitions
        self.variables: dict[str, Term] = {}

    def term(self, node: ast.expr) -> Term:
        """Compile a node. A flaw is noted and the rest is still read, so that all are found at once."""
        vocabulary, variables = self.scope.vocabulary, self.variables
        vocabulary.nesting += 1
        try:
            if vocabulary.nesting > MAX_FORMULA_DEPTH:
                raise exceeded(TOO_DEEP, self.source.path)
            term = self._dispatch(node, self.source.place(node))
        except Flaw as flaw:
            self.problems.report(flaw)
            return FLAWED
        finally:
            vocabulary.nesting -= 1
            self.variables = variables

        if term.depth > MAX_FORMULA_DEPTH:
            raise exceeded(TOO_DEEP, self.source.path)
        return term

    def _dispatch(self, node: ast.expr, place: Place) -> Term:
        compile_node = self.ALLOWED.get(type(node))
        if compile_node is None:
            raise place.flaw("this kind of Python expression is not allowed in a rulepack")
        term: Term = compile_node(self, node, place)
        return term

    def _constant(self, node: ast.Constant, place: Place) -> Term:
        if type(node.value) not in KINDS:
            raise place.flaw("a literal is a number, a string, True, False or None")
        if isinstance(node.value, int | float) and abs(node.value) > MAX_NUMBER:
            raise place.flaw("a number must be at most 2^53 - 1")
        return literal(node.value, place)

    def _name(self, node: ast.Name, place: Place) -> Term:
        if node.id in self.variables:
            return replace(self.variables[node.id], place=place)

        term = names.resolve(node.id, place, self.scope, self.definitions)
        if term is None:
            raise place.flaw(names.explain_unknown(node.id, self.scope, list(self.variables)))
        return term

    def _array(self, node: ast.List | ast.Tuple, place: Place) -> Term:
        return sequences.array_literal([self.term(item) for item in node.elts], place)

    def _attribute(self, node: ast.Attribute, place: Place) -> Term:
        return sequences.attribute(self.term(node.value), node.attr, place)

    def _subscript(self, node: ast.Subscript, place: Place) -> Term:
        owner = self.term(node.value)
        if not isinstance(node.slice, ast.Slice):
            return sequences.subscript(owner, self.term(node.slice), place)

        written = (node.slice.lower, node.slice.upper, node.slice.step)
        bounds = [self.term(bound) if bound else literal(None, place) for bound in written]
        return sequences.sliced(owner, bounds, place)

    def _unary(self, node: ast.UnaryOp, place: Place) -> Term:
        operand = self.term(node.operand)
        if isinstance(node.op, ast.Not):
            return operators.negation(operand.expecting(BOOLEAN), place)
        if not isinstance(node.op, ast.USub):
            raise place.flaw("the only prefixes are '-' and 'not'")

        operand = operand.expecting(NUMBER)
        if operand.literal:
            return literal(-operand.literal[0], place)
        return operators.arithmetic(operator.sub, literal(0, place), operand, place)

    def _binary(self, node: ast.BinOp, place: Place) -> Term:
        left, right = self.term(node.left), self.term(node.right)
        if isinstance(node.op, ast.Add):
            return _addition(left, right, place)
        if isinstance(node.op, ast.Mult):
            return _multiplication(left, right, place)
        if not isinstance(node.op, ast.Sub | ast.FloorDiv | ast.Mod):
            raise place.flaw(REFUSED_OPERATORS.get(type(node.op), "the operators are + - * // and %"))

        left, right = left.expecting(NUMBER), right.expecting(NUMBER)
        if isinstance(node.op, ast.Sub):
            return operators.arithmetic(operator.sub, left, right, place)
        divide = operator.mod if isinstance(node.op, ast.Mod) else operator.floordiv
        return operators.division(divide, left, right, place)

    def _logic(self, node: ast.BoolOp, place: Place) -> Term:
        return _short_circuit(isinstance(node.op, ast.Or), [self.term(part) for part in node.values], place)

    def _comparison(self, node: ast.Compare, place: Place) -> Term:
        return comparison(node.ops, [self.term(part) for part in (node.left, *node.comparators)], place)

    def _conditional(self, node: ast.IfExp, place: Place) -> Term:
        chosen, test, otherwise = self.term(node.body), self.term(node.test), self.term(node.orelse)
        holds, first, second = test.expecting(BOOLEAN).run, chosen.run, otherwise.run

        def run(frame: Frame) -> Any:
            return first(frame) if holds(frame) else second(frame)

        return composed(run, either([chosen.shape, otherwise.shape]), place, chosen, test, otherwise)

    def _call(self, node: ast.Call, place: Place) -> Term:
        name = node.func.id if isinstance(node.func, ast.Name) else None
        if name is None:
            raise place.flaw(f"there are no methods; the functions are {', '.join(FUNCTIONS)}")
        if name not in FUNCTIONS:
            raise place.flaw(unknown("function", name, FUNCTIONS))

        function = FUNCTIONS[name]
        if node.keywords or not function.least <= len(node.args) <= function.most:
            number = "1 argument" if function.most == 1 else f"1 to {function.most} arguments"
            raise place.flaw(f"{name} takes {number}, and no keywords")

        first = node.args[0]
        if name in QUANTIFIERS and isinstance(first, ast.GeneratorExp):
            clauses = [self._clause(clause) for clause in first.generators]
            booleans = loops.lazy_comprehension(clauses, self.term(first.elt).expecting(BOOLEAN), place)
            return quantifier(QUANTIFIERS[name], booleans, place)
        return function.compile([self.term(arg) for arg in node.args], place)

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp, place: Place) -> Term:
        clauses = [self._clause(clause) for clause in node.generators]
        return loops.comprehension(clauses, self.term(node.elt), place)

    def _clause(self, node: ast.comprehension) -> loops.Clause:
        """Compile one `for`. Its variables last until `term` leaves the comprehension."""
        place = self.source.place(node.target)
        if node.is_async:
            raise place.flaw("'async' is not allowed in a rulepack")

        source = self.term(node.iter).expecting(ARRAY, STRING)
        element = sequences.element_shape(source.shape)
        target: int | tuple[int, ...]
        if not isinstance(node.target, ast.Tuple | ast.List):
            target = self._bind(node.target, element)
        elif element.kinds and ARRAY not in element.kinds:
            raise place.flaw("only arrays can be unpacked into several names")
        else:
            target = tuple(self._bind(name, element.item) for name in node.target.elts)

        conditions = [self.term(condition) for condition in node.ifs]
        return loops.Clause(target, source, _short_circuit(False, conditions, place) if conditions else None)

    def _bind(self, node: ast.expr, shape: Shape) -> int:
        place = self.source.place(node)
        if not isinstance(node, ast.Name):
            raise place.flaw("'for' takes a name, or several names with commas between")

        slot = next(self.scope.vocabulary.slots)
        variable = Term(lambda frame: frame.known[slot], shape, place, slot=slot)
        self.variables = {**self.variables, node.id: variable}
        return slot

    ALLOWED: dict[type, Any] = {
        ast.Constant: _constant,
        ast.Name: _name,
        ast.List: _array,
        ast.Tuple: _array,
        ast.Attribute: _attribute,
        ast.Subscript: _subscript,
        ast.UnaryOp: _unary,
        ast.BinOp: _binary,
        ast.BoolOp: _logic,
        ast.Compare: _comparison,
        ast.IfExp: _conditional,
        ast.Call: _call,
        ast.ListComp: _comprehension,
        ast.GeneratorExp: _comprehension,
    }


def _short_circuit(decisive: bool, parts: list[Term], place: Place) -> Term:
    """`or` stops at the first true part, `and` at the first false one."""
    parts = [part.expecting(BOOLEAN) for part in parts]
    if len(parts) == 1:
        return parts[0]
    runs = [part.run for part in parts]

    def run(frame: Frame) -> Any:
        for each in runs:
            if each(frame) is decisive:
                return decisive
        return not decisive

    return composed(run, A_BOOLEAN, place, *parts)


def _addition(left: Term, right: Term, place: Place) -> Term:
    if left is FLAWED or right is FLAWED:
        return FLAWED

    left = left.expecting(NUMBER, ARRAY, STRING)
    right = right.expecting(*(left.shape.kinds or ANYTHING.kinds))
    if NUMBER in right.shape.kinds or not right.shape.kinds:
        return operators.arithmetic(operator.add, left.expecting(NUMBER), right.expecting(NUMBER), place)

    kind = ARRAY if ARRAY in right.shape.kinds else STRING
    return sequences.concatenation(left.expecting(kind), right.expecting(kind), place)


def _multiplication(left: Term, right: Term, place: Place) -> Term:
    if left is FLAWED or right is FLAWED:
        return FLAWED

    for sequence, times in ((left, right), (right, left)):
        if sequence.shape.kinds & {ARRAY, STRING} and NUMBER not in sequence.shape.kinds:
            return sequences.repetition(sequence.expecting(ARRAY, STRING), times.expecting(NUMBER), place)
    return operators.arithmetic(operator.mul, left.expecting(NUMBER), right.expecting(NUMBER), place)
