"""Passes a picture through the three networks, and gathers all that they saw. It judges nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from vision.arrays import Array
from vision.kinds import PIPS_ONLY, Kind, Shape
from vision.reader import faces, finder, lighting, settings
from vision.reader.bodies import Body, bodies_at, places_of
from vision.reader.colours import Palette
from vision.reader.faces import FaceView
from vision.reader.finder import Level
from vision.reader.networks import Networks, sigmoid
from vision.reader.pyramid import Pyramid
from vision.reader.up import Camera, Tops, find_tops
from vision.reader.values import OUTCOMES, Verdict, likeliest, verdict_on


@dataclass(frozen=True)
class Expected:
    """What is known of the dice beforehand. It can raise doubt, but never adds or drops a die."""

    kinds: frozenset[Kind] = PIPS_ONLY
    palette: Palette = field(default_factory=Palette)
    sizes: tuple[float, float] | None = None  # the least and the greatest, in pixels
    camera: Camera | None = None


@dataclass(frozen=True, eq=False)
class Sight:
    """All that was seen of one thing that may be a die."""

    body: Body
    outcome: int  # which of OUTCOMES it shows
    likeliest: tuple[int, ...]
    facet: int  # the top, among the body's
    view: FaceView
    verdict: Verdict
    topness: float  # the chance that the top shows that outcome, if each face was read right
    topness_at_any_turn: float
    fit: float  # with the table that the other dice lie on

    @property
    def kind(self) -> Kind:
        return OUTCOMES[self.outcome][0]

    @property
    def value(self) -> int:
        return OUTCOMES[self.outcome][1]

    @property
    def chance(self) -> float:
        """That the face which was read shows that kind and value."""
        return float(self.verdict.chances[self.outcome])

    @property
    def top(self) -> tuple[float, float]:
        """The top face's centre, or a d4's tip."""
        found = self.body.tops.centres[self.facet] if self.view.turned else self.view.centres[-1]
        return float(found[0]), float(found[1])

    @property
    def spot(self) -> tuple[float, float]:
        """Where to point to it. From a seat, a d4's tip is at the very edge of its outline."""
        return (self.body.x, self.body.y) if self.view.turned else self.top


@dataclass(frozen=True)
class Study:
    sights: list[Sight]
    levels: list[Level]  # the finest first
    up_evidence: Array | None = None
    cast: lighting.Cast = lighting.Cast.NONE


def _merged(bodies: Sequence[Body]) -> list[Body]:
    """One body for each die, with the best score that the finder gave that place."""
    bodies = [body for body in bodies if body.is_die > settings.WORTH_READING / 3]
    places = places_of(bodies)
    scores = (finder.same_die(places, places) * places[:, 3]).max(1, initial=0).tolist()
    places[:, 3] += [body.is_die for body in bodies]
    return [replace(bodies[index], score=scores[index]) for index in finder.distinct(places)]


def _explaining(places: Array, bodies: Sequence[Body]) -> Array:
    """For each place: how many plain dice it lies round, as a tray would, or faintly within."""
    plain = places_of([body for body in bodies if body.likeness > settings.PLAIN])
    ratios, unlikely = places[:, 2:3] / plain[:, 2], settings.SAME_SIZE**1.5
    unlike = (ratios > unlikely) | ((ratios < 1 / unlikely) & (places[:, 3:] < settings.LIKELY))
    return np.asarray((finder.overlapping(places, plain) & unlike).sum(1))


def _width_for(size: float, pyramid: Pyramid) -> int:
    """The coarsest search in which a die of that size has room to be found."""
    widths, least = settings.FINE_WIDTHS, settings.ROOMY_SIZE * pyramid.span
    enough = (each for each in widths if each * size >= least or each >= pyramid.span)
    return next(enough, widths[-1])


def _find(
    pyramid: Pyramid, networks: Networks, expected: Expected
) -> tuple[list[Body], list[Level]]:
    levels = [finder.search(pyramid, networks, width) for width in settings.COARSE_WIDTHS]
    places = np.vstack([level.candidates for level in levels])
    # The likeliest few tell how large the dice are, unless a tray has passed for one large die.
    samples = bodies_at(pyramid, networks, places[finder.distinct(places)[:2]])
    sizes = [body.size for body in samples if body.likeness > settings.CONVINCING]
    smallest = min([*sizes, *(expected.sizes or ())], default=0)
    while (width := _width_for(smallest, pyramid)) > levels[0].width < pyramid.span:
        levels.insert(0, finder.search(pyramid, networks, width))
        found = levels[0].candidates
        places, smallest = (
            np.vstack([places, found]),
            found[found[:, 3] > settings.LIKELY, 2].min(initial=smallest),
        )
    if samples and not sizes:  # a cup round one die can pass for it, so look within
        places = np.vstack([places, places_of(samples[:1]) * (1, 1, 1 / 1.8, 0.99)])
    places = places[finder.distinct(places)]
    # A sample that no finer search has placed better needs no second look.
    known = [body for body in samples if body.score in places[:, 3]]
    fresh = places[~np.isin(places[:, 3], [body.score for body in known])]
    strong, faint = fresh[fresh[:, 3] > settings.STRONG], fresh[fresh[:, 3] <= settings.STRONG]
    known += bodies_at(pyramid, networks, strong)
    known += bodies_at(pyramid, networks, faint[_explaining(faint, known) == 0])
    return _merged(known), levels


def _worth_reading(bodies: Sequence[Body]) -> list[Body]:
    """One plain die may be a large die's own mark, but what holds several is their tray."""
    bars = settings.WORTH_READING, settings.PLAIN, 1
    return [
        body
        for body, count in zip(bodies, _explaining(places_of(bodies), bodies), strict=True)
        if body.likeness > bars[min(count, 2)]
    ]


def _is_plain(body: Body) -> bool:
    """Whether it is plainly a die with pips, of one colour, and on the table."""
    alone = float(sigmoid(np.array(-body.stacked)))
    return bool(min(body.shapes[Shape.PIPS], body.colours.max(), alone) > settings.PLAIN)


def _steadied(
    pyramid: Pyramid, networks: Networks, bodies: list[Body], closely: bool
) -> list[Body]:
    """Whatever is not plain is looked at again, now well centred, and from several sides."""
    worth = _worth_reading(bodies)
    plain = [body for body in worth if _is_plain(body) and not closely]
    again = places_of([body for body in worth if body not in plain])
    return _merged([*plain, *bodies_at(pyramid, networks, again, views=4 if closely else 2)])


def _sight(
    body: Body, index: int, tops: Tops, views: dict[int, list[FaceView]], kinds: frozenset[Kind]
) -> Sight:
    facets = list(views)
    verdicts = [verdict_on(body, facet, views[facet], kinds) for facet in facets]
    chances = np.array([verdict.chances for verdict in verdicts])
    outcome, ranked = likeliest(tops.likely[index, facets] @ chances, kinds)
    best = int((tops.likely[index, facets] * chances[:, outcome]).argmax())
    alike = [facet for n, facet in enumerate(facets) if n == best or chances[n, outcome] > 0.9]
    return Sight(
        body,
        outcome,
        ranked,
        facets[best],
        max(views[facets[best]], key=lambda view: view.weight),
        verdicts[best],
        float(tops.likely[index, alike].sum()),
        float(tops.at_any_turn[index, alike].sum()),
        float(tops.fits[index]),
    )


def _is_settled(sight: Sight) -> bool:
    """One look can settle pips, but a numeral must have been seen upright."""
    verdict, is_faint = sight.verdict, sight.body.likeness < settings.FAINT
    if sight.kind is Kind.PIPS:
        both = sight.chance > settings.BEYOND_DOUBT
        return is_faint or (both and verdict.weakest_look > settings.PLAIN)
    return len(sight.view.turns) > 1 and (is_faint or verdict.weakest_look > settings.BEYOND_DOUBT)


def study(pyramid: Pyramid, networks: Networks, expected: Expected, closely: bool) -> Study:
    """`closely` takes every look at every die."""
    bodies, levels = _find(pyramid, networks, expected)
    if not (bodies := _steadied(pyramid, networks, bodies, closely)):
        return Study([], levels)
    middle = (pyramid.width - 1) / 2, (pyramid.height - 1) / 2
    tops = find_tops(bodies, expected.camera or Camera(middle, pyramid.long_side))
    views = [
        {
            facet: faces.views_of(body, facet)
            for facet in np.argsort(-chances)[: settings.MOST_TOPS].tolist()
            if chances[facet] > settings.WORTH_READING
        }
        for body, chances in zip(bodies, tops.likely, strict=True)
    ]
    flat = [[view for group in each.values() for view in group] for each in views]
    sights: dict[int, Sight] = {}
    unsettled = list(range(len(bodies)))
    for look in (faces.look_first, faces.look_again, faces.look_all_round):
        look(pyramid, networks, [view for index in unsettled for view in flat[index]])
        sights |= {n: _sight(bodies[n], n, tops, views[n], expected.kinds) for n in unsettled}
        unsettled = [n for n in unsettled if closely or not _is_settled(sights[n])]
    cast = lighting.cast_of(pyramid, [body.place[:3] for body in bodies if body.likeness > 0.5])
    return Study(list(sights.values()), levels, tops.evidence, cast)
