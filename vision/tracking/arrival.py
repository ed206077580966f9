"""How a die came to its place, told by looking back at that place in the frames before."""

from collections.abc import Sequence
from itertools import pairwise

import cv2

from vision.motion.view import View
from vision.spot import Spot
from vision.tracking.config import Config
from vision.tracking.observation import Arrival

ALIKE = 0.85  # the likeness of a die that lies as it does now, in a thumbnail


def arrival(spot: Spot, views: Sequence[View], config: Config) -> tuple[Arrival, float]:
    """How and when it came. `views` end with the present."""
    now = views[-1]
    die, solid = now.crop(spot), now.share(now.regions.solid, spot)
    foreign = now.share(now.regions.foreign, spot)
    frames: list[tuple[float, bool, bool, bool]] = []
    emptied = False
    for view in reversed(views):
        place = view.from_view(now, spot)
        there = cv2.matchTemplate(view.crop(place), die, cv2.TM_CCOEFF_NORMED).item() > ALIKE
        touched = view.touches(place)
        shaded = view.regions.hand and view.share(view.regions.reaching, place) > 0.2
        if not touched:
            # A clear die looks much like the pattern under it, so the masks have the last word.
            bare = view.share(view.regions.foreign, place) < 0.3 * foreign
            there &= not (bare and foreign > 0.5)
            emptied = not there and (bare or view.share(view.regions.solid, place) < 0.3 * solid)
        frames.append((view.time, there, touched, shaded))
        if emptied:
            break
    frames.reverse()
    first = next((at for at, (_, there, _, _) in enumerate(frames) if there), len(frames) - 1)
    arrived = frames[first][0]
    if first == 0:
        return Arrival.UNSEEN, arrived

    touches = [at for at in range(first + 1) if frames[at][2]]
    if not touches:
        time, _, _, shaded = frames[first - 1]
        hand_unseen = arrived - time > config.hand_on_die and any(
            view.regions.hand for view in views if time <= view.time <= arrived
        )
        return Arrival.UNCLEAR if shaded or hand_unseen else Arrival.ROLLED, arrived
    start = end = touches[-1]
    while start > 0 and frames[start - 1][2]:
        start -= 1
    while end + 1 < len(frames) and frames[end + 1][2] and frames[end][0] - arrived < config.hand_on_die:
        end += 1
    loose = sum(b[0] - a[0] for a, b in pairwise(frames[end + 1 : first + 1]) if not a[3])
    if loose >= config.tumble:
        return Arrival.ROLLED, arrived
    held = frames[end][0] - frames[start][0]
    return Arrival.SET_DOWN if held >= config.hand_on_die else Arrival.UNCLEAR, arrived
