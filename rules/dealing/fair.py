"""The fair deal: a few tries at keeping every guarantee, of which the best stands."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from random import Random

from rules.cards.card import Card, CardType
from rules.dealing.assets import Scales, travels
from rules.dealing.bag import Bag, Group, Stacks, group_of
from rules.dealing.deals import Order, Stock
from rules.dealing.disasters import Disasters
from rules.dealing.filling import HAND_GROUPS, Filler
from rules.dealing.guarantees import WEIGHTS, assess, disaster_range, fewest_locations
from rules.dealing.hands import ordinary, share_out
from rules.dealing.keys import Keys, Way, shortfall
from rules.dealing.locks import best_key, is_sturdy, pick_locks
from rules.dealing.matching import match
from rules.dealing.parties import Wish
from rules.dealing.plans import Counts, Plan, best_plans, board_counts
from rules.dealing.seals import MAX_RISK, Risk, bound
from rules.dealing.threats import Rivals
from rules.dealing.useful import characters_of, is_stray

TRIES = 48
_CAREFUL_TRIES = 12  # These count plain keys only and stay well inside the risk allowed. Later ones use all of it.
_CAREFUL_RISK = 1 / 50
_GEAR_SHARE = 1 / 25  # Of first tries, so that Locations which ask for a Vehicle, say, are seen too.
_COURTING_SHARE = 1 / 8  # Of first tries, so that Locations with few keys are seen too.
_STRAY_COST = 5  # Less than any guarantee.
_PATIENCE = 4  # Deals that use every try, before a run of them settles for the best seen.
_FILLERS: tuple[Group, ...] = ("gear", "character", "item")


def _is_combat(card: Card) -> bool:
    return card.type is CardType.COMBAT


class FairDealer:
    def __init__(self, stock: Stock, order: Order, gear_keys: Keys, wishes: Sequence[Wish] = ()) -> None:
        self.order = order
        self.stacks = Stacks(stock)
        self.filler = Filler(self.stacks, order, wishes) if wishes else None
        self.gear_keys = gear_keys
        self.plain_keys = Keys(self.stacks.cards.values(), gear=False)
        self._plans = best_plans(self.stacks.sizes, order)
        self._usual = [plan for plan in self._plans if plan.usual(order.players)] or self._plans
        self.disasters = Disasters(self.stacks.groups["disaster"], order)
        self.travellers = [card for card in self.stacks.groups["gear"] if travels(card) and ordinary(card)]
        self.scales, self.wishes = Scales(), wishes
        self.chosen = {card.id for wish in wishes for card in wish.cards}
        self._good_enough = self._plans[0].cost
        self._struggles: list[int] = []

    def deal(self, rng: Random) -> tuple[list[Card], list[list[Card]], list[Card], list[Card]]:
        """The board's cards, the hands, the known places and the draw pile."""
        best = self._best_try(rng)
        rng.shuffle(best.board)
        return best.board, best.hands, best.known_places(), best.draw_pile()

    def _best_try(self, rng: Random) -> "_Try":
        tries: list[tuple[int, _Try]] = []
        for number in range(TRIES):
            careful = number < _CAREFUL_TRIES and not (self._struggles and number)
            keys = self.plain_keys if careful and rng.random() > _GEAR_SHARE else self.gear_keys
            made = _Try(self, rng.choice(self._usual if careful else self._plans), keys, rng)
            courted = TRIES if number else int(rng.random() < _COURTING_SHARE)
            made.choose(courted, _CAREFUL_RISK if careful else MAX_RISK)
            if (cost := made.cost()) <= self._good_enough:
                return made
            tries.append((cost, made))
        cost, made = min(tries, key=lambda entry: entry[0])
        self._struggles.append(cost)
        if len(self._struggles) == _PATIENCE:
            self._good_enough = min(self._struggles)
        return made


class _Try:
    def __init__(self, dealer: FairDealer, plan: Plan, keys: Keys, rng: Random) -> None:
        self.dealer, self.order, self.keys, self.rng = dealer, dealer.order, keys, rng
        self.bag = Bag(dealer.stacks, rng)
        self.hand_room: Counts = plan.counts()
        self.hands: list[list[Card]] = dealer.filler.fill(self.bag) if dealer.filler else []
        self.held: list[Card] = [card for hand in self.hands for card in hand]
        if self.hands:  # Chosen parties come first, so any key that they lack goes to the board.
            counts = Counter(map(group_of, self.held))
            plan = Plan(counts["character"], counts["item"], counts["gear"], plan.cost)
            self.hand_room = dict.fromkeys(HAND_GROUPS, 0)
        self.board_room = board_counts(dealer.stacks.sizes, plan, self.order, rng)
        self.board: list[Card] = []
        self.pinned: list[Card] = []  # Keys that were sent to the hands.
        self.risk = 0.0

    def choose(self, courted: int, most_risk: float) -> None:
        """Up to `courted` Locations are picked first and their keys sent for. The rest must suit what was dealt."""
        favourites = self._court(min(courted, fewest_locations(self.order)))
        if not self.hands:
            self.pinned = list(self.held)
            self._deal_hands()
        self._match_hands()
        self._send_for_characters()
        locks = pick_locks(self.keys, self.hands, self.bag, max(self.board_room["location"] - len(favourites), 0))
        self._send_keys([*favourites, *locks])
        for group in _FILLERS:
            self._add(group, self.board_room[group])
        self._add_disasters()
        self._add_locations(favourites, locks, most_risk)

    def _deal_hands(self) -> None:
        for group, room in self.hand_room.items():
            # A Combat card for each hand, so that everybody has something to play in the first fight.
            fights = self.order.players if group == "gear" else 0
            self.held += [self.bag.draw(group, _is_combat if n < fights else self._suits_hand) for n in range(room)]
        self.hands = share_out(self.held, self.order.players, self.bag, self.pinned)
        for hand in self.hands:
            self._give_travel(hand)

    def _give_travel(self, hand: list[Card]) -> None:
        """Holes soon cut a party off from the piles that it has to come back to, unless it can cross them (M5)."""
        kept = [*self.pinned, next(filter(_is_combat, hand), None)]
        spare = sorted((card for card in hand if group_of(card) == "gear" and card not in kept), key=_is_combat)
        if spare and not any(map(travels, hand)) and (ship := next(self.bag.browse(self.dealer.travellers), None)):
            self.bag.put_back(spare[0])
            hand[hand.index(spare[0])] = self.bag.take(ship)

    def _match_hands(self) -> None:
        wishes = self.dealer.wishes
        if self.order.players > 1:
            pinned = self.dealer.chosen | {card.id for card in self.pinned}
            match(self.dealer.scales, self.hands, self.bag, pinned, lambda seat: not (wishes and wishes[seat].theme))
        self.held = [card for hand in self.hands for card in hand]

    def _to_board(self, card: Card) -> None:
        self.board_room[group_of(card)] -= 1
        self.board.append(self.bag.take(card))

    def _send_for_characters(self) -> None:
        """A replacement form that is dealt already has its Character put on the board."""
        for form in (*self.held, *self.board):
            if self.board_room["character"] and is_stray(form, (*self.held, *self.board)):
                own = characters_of(form, self.bag.stacks.groups["character"])
                if character := next(self.bag.browse(own), None):
                    self._to_board(character)

    def _send_keys(self, locks: list[Card]) -> None:
        while self.board_room["character"]:
            if (key := best_key(self.keys, locks, (*self.held, *self.board), self.bag, self._suits_board)) is None:
                return
            self._to_board(key)

    def _add_disasters(self) -> None:
        count = min(self.board_room["disaster"], self.bag.sizes["disaster"], self.order.board_cards - len(self.board))
        self.board += self.dealer.disasters.draw(self.bag, Rivals(self.dealer.scales, self.hands), count)

    def cost(self) -> int:
        dealt = (*self.held, *self.board)
        strays = any(card.id not in self.dealer.chosen and is_stray(card, dealt) for card in dealt)
        missed = assess(self.order, self.hands, self.board, self.risk)
        return sum(WEIGHTS[each.guarantee] for each in missed) + _STRAY_COST * strays

    def _suits_hand(self, card: Card) -> bool:
        return not card.replaces if self.order.players == 1 else ordinary(card)

    def _suits_board(self, card: Card) -> bool:
        if card.is_disaster:
            return card.id in self.dealer.disasters.liked_ids
        if card.replaces and is_stray(card, (*self.held, *self.board)):
            return False
        return self.order.players > 1 or card.points >= (card.is_item or card.is_character)

    def _add(self, group: Group, count: int) -> None:
        count = min(count, self.bag.sizes[group], self.order.board_cards - len(self.board))
        self.board += [self.bag.draw(group, self._suits_board) for _ in range(count)]

    def _court(self, count: int) -> list[Card]:
        favourites: list[Card] = []
        for location in self.bag.browse(self.bag.stacks.groups["location"] if count else ()):
            if ways := self.keys.ways(location):
                way = self.rng.choice(ways)
                # Keys that have to lie on the board come twice over, in case one set is buried.
                if self._send_for(way):
                    self._send_for(way)
                favourites.append(location)
                if len(favourites) == count:
                    break
        return favourites

    def _send_for(self, way: Way) -> list[Card]:
        """Deals keys for one way in: to the hands while they have room, and then, returned, to the board."""
        sent: list[Card] = []
        for need in way:
            givers = [self.bag.stacks.cards[card] for card, amount in need[1].items() if amount > 0]
            while shortfall(need, (card.id for card in (*self.held, *sent))) > 0:
                if (key := next((card for card in self.bag.browse(givers) if self._room_for(card)), None)) is None:
                    return []
                to_hand = self.hand_room[group_of(key)] and self._suits_hand(key)
                (self.hand_room if to_hand else self.board_room)[group_of(key)] -= 1
                (self.held if to_hand else self.board).append(self.bag.take(key))
                sent += [] if to_hand else [key]
        return sent

    def _room_for(self, key: Card) -> bool:
        group = group_of(key)
        return bool(self.board_room[group] or (self.hand_room[group] and self._suits_hand(key)))

    def _add_locations(self, favourites: list[Card], locks: list[Card], most_risk: float) -> None:
        order, bag = self.order, self.bag
        risk = self._risk()

        def admit(location: Card) -> bool:
            if bag.has(location) and risk.total + (chance := risk.of(location)) <= most_risk:
                risk.add(chance)
                self.board.append(bag.take(location))
                return True
            return False

        def sturdy(location: Card) -> bool:
            return is_sturdy(self.keys, location, (*self.held, *self.board))

        def admit_up_to(size: int, group: Group, suits: Callable[[Card], bool] = bool) -> None:
            passing = bag.stacks.groups[group]
            while passing and len(self.board) < size:  # Again and again, for second copies.
                passing = [card for card in self._while_short(passing, size) if suits(card) and admit(card)]

        start = len(self.board)
        for location in [*favourites, *filter(sturdy, locks)][: self.board_room["location"]]:
            admit(location)
        admit_up_to(start + self.board_room["location"], "location", sturdy)
        enough = start + min(self.board_room["location"], fewest_locations(order))
        admit_up_to(enough, "location")
        admit_up_to(len(self.board) + self.board_room["haven"], "haven", sturdy)
        admit_up_to(enough, "haven")
        self.risk = risk.total
        if len(self.board) < order.board_cards:
            for group in _FILLERS:
                self._add(group, order.board_cards)
            self._add("disaster", disaster_range(order)[1] - sum(card.is_disaster for card in self.board))
            admit_up_to(order.board_cards, "haven")
            admit_up_to(order.board_cards, "location")
            for last_resort in ("disaster", "haven", "location"):
                self._add(last_resort, order.board_cards)
            self.risk = bound(self.keys, self.held, self.board, order.pile_size)

    def _while_short(self, cards: list[Card], size: int) -> Iterator[Card]:
        return takewhile(lambda _: len(self.board) < size, self.bag.browse(cards))

    def _risk(self) -> Risk:
        held, loose = ([card.id for card in cards if card.fits_hand] for cards in (self.held, self.board))
        return Risk(self.keys, held, loose, self.order.board_cards, self.order.pile_size)

    def known_places(self) -> list[Card]:
        """With nothing under them, they seal nothing."""
        return self._leftovers(("location", "haven"), self.order.known_place_cards)

    def draw_pile(self) -> list[Card]:
        """No Disasters or Locations: they would only be discarded (U4)."""
        return self._leftovers(_FILLERS, self.order.draw_pile_cards)

    def _leftovers(self, groups: tuple[Group, ...], count: int) -> list[Card]:
        cards: list[Card] = []
        dealt = (*self.held, *self.board)
        while len(cards) < count and (left := [group for group in groups if self.bag.sizes[group]]):
            weights = [len(self.bag.stacks.groups[group]) for group in left]
            cards.append(self.bag.draw(self.rng.choices(left, weights)[0], lambda card: not is_stray(card, dealt)))
        return cards
