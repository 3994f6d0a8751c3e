"""The numbers that were set by hand, each with its reason. Everything else is learnt."""

# The one threshold: a die, or the rest of the picture, is sure at this confidence or more.
# It was placed on real photos, just above the surest of their mistakes.
SURE = 0.87
RIVALLED = 0.8  # a value with a lower chance has a rival, as a 10 has on a d10 or a die of tens

# Below this chance of being a whole die, a thing is only pointed out, and is given no value.
# The first is for a thing whose face can be read, and the second for one whose face cannot.
LISTED = 0.3, 0.71

# Searching. The finder's time grows with its pixels, so it looks no more finely than it must.
COARSE_WIDTHS = 160, 80, 40  # these see dice from a twentieth of the picture to all of it
FINE_WIDTHS = 224, 288, 352, 416, 480  # few, since OpenCV plans the network anew for each
ROOMY_SIZE = 18  # pixels for the smallest die so far; one of half its size is then still found
FAINTEST = 0.22  # a finder's score that earns a closer look
MOST_CANDIDATES = 60  # twice the dice that a roll may have
SAME_PLACE = 0.6  # in dice: two seldom seem closer, even from a seat, but a top and a side do
SAME_SIZE = 1.6  # one die's size may be misjudged by this factor
STRONG = 0.6  # a finder's score that is looked at first, since it may explain fainter ones
LIKELY = 0.42  # one that is believed about a small die, which may call for a finer search
CONVINCING = 0.99  # a likeness that is believed about the size of the dice; a tray may come near it

# Effort. More looks cost time, and could not change what is already beyond doubt.
PLAIN, BEYOND_DOUBT = 0.95, 0.999  # for one network, and for the two that read pips together
WORTH_READING = 0.05  # the chance of being a die, or a die's top, that earns a face a reading
FAINT = 0.25  # a likeness to a die that earns no more than the fewest looks
MOST_TOPS = 3  # of one die, the faces that are read; no more than these meet at a cube's corner

# "Up". Angles are in radians.
STEEPEST = 1.28  # from overhead. It is well past 55 degrees, so that a lower view raises a doubt.
FOCAL_LENGTHS = 0.75, 1.2, 4.0  # in picture widths: a wide phone, a webcam, and a crop or a zoom
NORMAL_ERRORS = 0.06, 0.14  # in where a face points, if it is seen squarely and if edge-on
STRAY = 0.004  # how well a die fits any "up", since it may be cocked or misjudged
SHADOW_TRUST = 0.45  # one lamp misleads the network about every die alike, so each counts for less
OVERHEAD_SHARE = 0.4  # how often a camera looks down
OVERHEAD_SPREADS = 0.06, 0.12  # how exactly it does, if it is fixed and if it is held
UPRIGHT_SHARE, UPRIGHT_SPREAD = 0.9, 0.25  # how often a slanted photo is upright, and how exactly
CALIBRATED_SPREAD = 0.07  # how far a fixed camera's "up" may be from what it learnt

# What is expected picks between near ties. It never adds to the confidence.
EXPECTED_ODDS = 40.0
UNITS_WITH_A_TEN = 0.35  # most d10s bear a 0 instead, so a 10 is more often on a die of tens
STRANGE_SIZE = 1.35  # beyond the calibrated dice by this factor, a die with pips is another's

# A calibrated tray's colours, as distances in CIELAB.
SWATCH_SPREAD = 8.0  # between dice of one colour, in different parts of the tray
UNKNOWN_COLOUR = 26.0  # so far from every swatch, a die is likelier of a colour that is not in play
SHEEN = 12.0  # what it costs to explain a pale face by the lamp's reflection

# Light, in levels of a pixel.
GREY = 4  # if a picture's channels never differ by more, it has no colours to tell
DARK, BURNT = 36, 245  # below the first is little but noise, and above the second no die shows
BAND_DEPTH, BAND_BREADTH = 0.62, 0.9  # a band's share of the light, and of the picture's width
BANDED_SHARE = 0.07  # of the rows; a tray's wall or a seam in the table takes fewer
LAMP_PINKNESS, LAMP_CHROMA = 10.0, 42.0  # in CIELAB: beyond what a warm or a cool lamp gives

# A hand.
HAND_AREAS = 0.012, 0.55  # of the picture: from two fingertips to a palm near the lens
HAND_CONTACT = 0.3  # of its outline that may run along the picture's edge; a rim's is more

# Lessons, as cosines between traits. Two faces of one die reach 0.79 at the most.
ALIKE, VERY_ALIKE = 0.7, 0.8  # to back the reader's own guess, and to replace it
CLEAR_LEAD = 0.08  # over the next face that was taught
