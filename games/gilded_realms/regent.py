"""The solo opponent's timetable (GIL-101, GIL-102)."""

from games.gilded_realms.components import Die, Stance

SWAP_PRICE = {"gold": 1}
ROUTE_ROUNDS = (4, 8)


def dice(this_round: int) -> list[Die]:
    if this_round <= 3:
        return ["green", "green"]
    return ["green", "blue"] if this_round <= 6 else ["blue", "red"]


def stance(this_round: int) -> Stance:
    if this_round % 2 == 0:
        return "defend"
    return "attack" if this_round >= 3 else "work"
