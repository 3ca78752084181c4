"""What the club says of itself: the requests that it takes, and its games."""

from django.conf import settings

from pbem.club.current import the_club
from pbem.engine.contract.registry import installed_games
from pbem.inbox.requests import leagues, members, stats
from pbem.outbox.memos import Listing, Part, Reply

_PLAYING = [
    (
        "new GAME ADDRESS bot open",
        "Start a game. Name each other seat: a member, a friend's address, a computer player, or one open to all.",
    ),
    ("practice GAME", "Play at once against computer players, with no clock. Add a number to set the table's size."),
    ("easy, bot, strong", "The three levels of computer player, as in “practice GAME easy” or “new GAME 2 strong”."),
    ("rules GAME", "A game's rules, orders and options."),
    ("join NUMBER", "Take an open seat. “takeover NUMBER” takes one that a player has left."),
    ("fill NUMBER ADDRESS bot open", "As host, give away seats that are still empty."),
    ("leave NUMBER", "Leave a table before it starts. As host, call it off."),
    *leagues.HELP,
    stats.HELP,
]
_FOR_A_NEW_GAME = [
    ("A pace", "48h, 5d+12h for a bank, no weekends, only remind or no clock. It is 72h if you name none."),
    ("Options", "As KEY=VALUE. The game's rules list them."),
    ("Terms", "“public” lets anyone watch. “rated” counts for ratings, and gives no hints."),
]
_ACCOUNT = [
    ("settings", "Your time zone, quiet hours, daily digest, receipts, pictures, and being asked before a move."),
    ("away until DATE", "Stop your clocks in all your games."),
    ("name YOUR NAME", "What others see in your games from now on."),
    ("addresses", "Your addresses, and how to change them."),
    ("channels", "Be nudged on Discord, ntfy, Telegram and others as well."),
    ("calendar", "A feed of your deadlines."),
    ("revoke links", "Get new links and reply addresses. The old ones stop working."),
    ("my data", "A file of all that we hold about you. “delete account” deletes it."),
    ("stop", "No more mail from us. Your games go on, and “start” brings the mail back."),
]


def _first_steps() -> list[Part]:
    signup = [Reply("Become a player", "signup")] if the_club().is_open_to_anyone else []
    return [
        *signup,
        Reply("See our games, and try one", "games"),
        Reply("Find a table with an open seat", "tables"),
        Reply("See your games, and whose turn it is", "my games"),
    ]


def short_help_parts() -> list[Part]:
    return [*_first_steps(), Reply("See all that you can ask for", "help")]


def help_parts() -> list[Part]:
    return [
        *_first_steps(),
        f"For anything else reply, or write to {settings.PBEM_ADDRESS}, with one request to a line.",
        Listing("Playing", _PLAYING, are_orders=True),
        Listing("You can add to “new”", _FOR_A_NEW_GAME),
        Listing("The club", members.HELP, are_orders=True),
        Listing("Your account", _ACCOUNT, are_orders=True),
    ]


def list_games() -> list[Part]:
    parts: list[Part] = []
    for game in installed_games():
        players = f"{game.player_counts[0]} to {game.player_counts[-1]} players"
        parts += [
            Listing(game.title, [(players, game.blurb)]),
            Reply(f"Practise {game.title}", f"practice {game.slug}"),
        ]
    return [*parts, "For a game's rules and options, reply “rules” and its name."]
