"""Saving what is won, and showing medals."""

from collections.abc import Callable

from kart import theme
from kart.career import profiles, wins
from kart.career.awards import win_of
from kart.career.medals import Targets
from kart.career.prizes import earned
from kart.career.quick_race import lone_player, paces_after
from kart.career.wins import Metal, Win
from kart.host.host import Host
from kart.host.seats import Plan
from kart.language import _
from kart.ui.drivers import change_profile
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

MOST_STARS = 3
_UNWON = 0.3


def keep_win(win: Win, profile: str, tell: Callable[[str], object]) -> None:
    had = earned(wins.won(profile))
    try:
        wins.add(win, profile=profile)
    except OSError as error:
        tell(_("What you won could not be saved: {cause}").format(cause=error.strerror or error))
    if new := [_(prize.title) for prize in earned(wins.won(profile)) if prize not in had]:
        text = _("New for your kart: {prizes}! Click your face on the title screen to try it.")
        tell(text.format(prizes=", ".join(new)))


def keep_the_result(host: Host, tell: Callable[[str], object]) -> None:
    """Of a race that has ended: what it wins, and how fast a lone player was."""
    plan, state = host.plan, host.match.state
    if win := win_of(host):
        keep_win(win, profiles.owner_of(plan.seats[0]), tell)
    if isinstance(plan, Plan) and state.finishers and (player := lone_player(plan)):
        owner = profiles.owner_of(player)
        change_profile(
            owner, paces=paces_after(profiles.profile(owner), plan, state, player.colour)
        )


def medal_art(metal: Metal) -> str:
    return f"medals/{metal.name.lower()}"


def draw_stars(screen: Screen, row: Box, stars: int, won: bool = True) -> None:
    for index, cell in enumerate(row.columns(MOST_STARS, 0)):
        art = "icons/star" if index < stars else "icons/star_empty"
        screen.art(art, cell, opacity=1 if won else _UNWON)


def draw_targets(screen: Screen, box: Box, targets: Targets, reached: Metal = Metal.GOLD) -> None:
    """The most points for each medal. Those beyond the one that is `reached` are faint."""
    limits = {Metal.GOLD: targets.gold, Metal.SILVER: targets.silver, Metal.BRONZE: targets.bronze}
    for (metal, most), cell in zip(
        limits.items(), box.columns(len(limits), theme.GAP), strict=True
    ):
        medal, words = cell.cut_left(cell.height, theme.TIGHT)
        screen.art(medal_art(metal), medal, opacity=1 if metal <= reached else _UNWON)
        screen.text(str(most), words, theme.STRONG)
