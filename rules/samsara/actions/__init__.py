"""Everything that can happen at a Samsara table."""

from inspect import isabstract

from rules.action import Action
from rules.samsara.actions import bidding, characters, places, pushing, scenes, trust
from rules.samsara.table import Table

BY_NAME: dict[str, type[Action[Table]]] = {
    name: member
    for module in (bidding, characters, places, pushing, scenes, trust)
    for name, member in vars(module).items()
    if isinstance(member, type) and issubclass(member, Action) and not isabstract(member)
}
