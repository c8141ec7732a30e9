"""Who is at the table: a player may be renamed, join late, leave, and come back."""

from rules.play import commands as cmd
from rules.play.checks import impossible, player_in
from rules.play.referee import Referee
from rules.play.turns import pass_turn
from rules.state import events as ev
from rules.state.game import MAX_PLAYERS, Game


def rename(ref: Referee, command: cmd.Rename) -> None:
    was = player_in(ref.game, command.player)
    name = _free_name(ref.game, command.name, but=was)
    if name == was:
        impossible("U2", f"That is {was}'s name already.")
    ref.record(ev.PlayerRenamed(was, name))


def join(ref: Referee, command: cmd.Join) -> None:
    """A newcomer plays last, and starts beside the board with no cards (U6)."""
    game = ref.game
    if command.player in game.players and game.players[command.player].left:
        ref.record(ev.PlayerJoined(command.player))
        return
    if len(game.players) >= MAX_PLAYERS:
        impossible("U2", f"A game has at most {MAX_PLAYERS} seats.")
    ref.record(ev.PlayerJoined(_free_name(game, command.player)))


def retire(ref: Referee, command: cmd.Retire) -> None:
    game, player = ref.game, player_in(ref.game, command.player)
    if game.players[player].left:
        impossible("E2", f"{player} has left already.")
    if all(other.left for other in game.players.values() if other.name != player):
        impossible("E2", f"{player} is the only one still playing. End the game instead.")
    ref.record(ev.PlayerLeft(player))
    if player == game.active:
        pass_turn(ref)


def _free_name(game: Game, wanted: str, but: str = "") -> str:
    """A name that another player has had stays theirs, since the history's private lines are kept under it."""
    name = " ".join(wanted.split())
    if not name or "\0" in name:
        impossible("U2", "A player's name is blank or holds a NUL character.")
    for other in game.players.values():
        if other.name != but and name.casefold() in map(str.casefold, (other.name, *other.former_names)):
            impossible("U2", f"Somebody in this game is or was called {name}. Pick another name.")
    return name
