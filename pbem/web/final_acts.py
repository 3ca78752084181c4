"""What a player can do with one tap and never take back, and how we ask whether they mean it."""

from pbem.engine import listed
from pbem.leagues.models import Entry, Season
from pbem.lobby.models import Invitation, Table
from pbem.players.models import Player
from pbem.tables.models import Game
from pbem.web.confirming import FinalAct
from pbem.web.move_form import MoveForm


def about_order(game: Game, order: str) -> FinalAct | None:
    if order == "resign":
        consequence = "You leave the game for good, and are placed below all who stay."
        return FinalAct(f"Resign from {game}?", consequence, "Yes, resign")
    if order == "take back":
        consequence = (
            "All that has followed it is undone too, once every person who has moved or learned something since has "
            "allowed it. Computer players always agree."
        )
        return FinalAct("Take back your last turn?", consequence, "Yes, take it back")
    if order == "end game":
        consequence = (
            "It ends for good, by the scores as they stand, once every person at the table has agreed. "
            "Computer players always agree."
        )
        return FinalAct(f"End {game} now?", consequence, "Yes, end the game")
    return None


def about_draft(form: MoveForm) -> FinalAct | None:
    """A sealed turn is played once the last seat has answered, which may be at once. A ready move is meant as it is."""
    if not form.left_out:
        return None
    if form.draft in (move.orders.replace("; ", "\n") for move in form.position.ready_moves()):
        return None
    consequence = f"This is your whole turn, and it leaves out {listed(form.left_out)}."
    return FinalAct("Send your turn as it is?", consequence, "Yes, send it")


def about_table_act(player: Player, act: str, number: int) -> FinalAct | None:
    table = Table.objects.filter(pk=number, state=Table.State.GATHERING).first()
    if table is None:
        return None
    is_host, unanswered = table.host == player, Invitation.objects.filter(table=table, state=Invitation.State.SENT)
    if act == "leave" and is_host:
        consequence = "The table closes for good. Those who are seated or invited are told."
        return FinalAct(f"Call off {table}?", consequence, "Yes, call it off")
    if act == "leave" and table.guests.filter(pk=player.pk).exists():
        return FinalAct(f"Leave {table}?", "Your seat is not kept for you.", "Yes, leave")
    if act == "fill" and is_host:
        consequence = "Computer players take all the empty seats, also those of friends who have not answered yet."
        return FinalAct(f"Start {table} now?", consequence, "Yes, start it")
    if act == "decline" and unanswered.filter(address__in=player.addresses.values("email")).exists():
        return FinalAct(
            f"Decline {table}?", f"{table.host} is told, and your seat is not kept for you.", "Yes, decline"
        )
    return None


def about_taking_back(invited: str) -> FinalAct:
    consequence = "They are told, and the seat is yours to give away again."
    return FinalAct(f"Withdraw the invitation to {invited}?", consequence, "Yes, withdraw it")


def about_withdrawing(entry: Entry) -> FinalAct | None:
    """Before the season starts, an entrant can change their mind again."""
    if entry.season.state != Season.State.RUNNING or entry.state != Entry.State.CONFIRMED:
        return None
    return FinalAct(f"Withdraw from {entry.season}?", "Your seats go to others, for good.", "Yes, withdraw")
