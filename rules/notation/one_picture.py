"""The total of a roll whose dice all lie in one picture."""

from rules.notation.expression import Expression, Term
from rules.notation.real_dice import Throw, ThrownDie, pieces_by_term, places_of, value_of
from rules.notation.tally import tally
from rules.refusal import require


def require_one_throw(expression: Expression) -> None:
    pieces = zip(expression.terms, pieces_by_term(expression), strict=True)
    require(
        len(tally(expression, ()).wanted) == sum(term.count * len(each) for term, each in pieces),
        f"One picture cannot show which die is which in {expression}: read its parts separately.",
    )


def _may_lie_beside(term: Term) -> bool:
    """Whether its total is the same, whichever of the dice were the extra ones."""
    is_summed = not (term.keep or term.success or term.least or term.most)
    return not term.reroll and (not term.compounds or is_summed or term.count == 1)


def total_lying_together(expression: Expression, dice: Throw) -> int | None:
    """Any extra dice lie beside those that exploded. None if the dice are not the roll's."""
    require_one_throw(expression)
    by_term = list(zip(expression.terms, pieces_by_term(expression), strict=True))

    def explodes(die: ThrownDie) -> bool:
        own = (term for term, pieces in by_term if len(pieces) == 1 and pieces[0].fits(die))
        return any(term.explode and value_of(term, [die]) in term.explode for term in own)

    left = sorted(dice, key=explodes, reverse=True)
    throws: tuple[Throw, ...] = ()
    while wanted := tally(expression, throws).wanted:
        placed = list(zip(left, places_of(left, wanted), strict=True))
        throw = tuple(die for die, place in placed if place is not None)
        if not throw or (throws and not all(map(_may_lie_beside, expression.terms))):
            return None
        throws, left = (*throws, throw), [die for die, place in placed if place is None]
    return None if left else tally(expression, throws).total
