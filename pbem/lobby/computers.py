"""The levels of computer player, as people name them and are offered them."""

from pbem.engine.play.computer.levels import Level

LABELS: dict[Level, str] = {"easy": "Easy", "bot": "Middling", "strong": "Strong"}

LEVEL_WORDS: dict[str, Level] = {
    **dict.fromkeys(("easy", "beginner"), "easy"),
    **dict.fromkeys(("bot", "computer", "middling", "medium"), "bot"),
    **dict.fromkeys(("strong", "hard", "expert"), "strong"),
}


def level_called(word: str) -> Level | None:
    return LEVEL_WORDS.get(word.strip().lower().removesuffix("s"))


def described(level: Level) -> str:
    return {"easy": "An easy computer player", "bot": "A computer player", "strong": "A strong computer player"}[level]
