"""The plain form for one hand: its bids, its tricks and its rulings."""

import re
from typing import Any

from msgspec.structs import replace
from wtforms import Field, SelectField

from spades_score.scoring.bidding import breach
from spades_score.scoring.game import BLIND_NIL, NIL, NILS, Bid, Entry, Game, Hand
from spades_score.scoring.refusals import bid_fault
from spades_score.scoring.rules import MAX_SCORE, MAX_TRICKS
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import capital
from spades_score.web.support.fields import EditForm, Note, Number, refuse

TEAM = "team"  # In place of a player's bid: the partner's bid stands for both.
RULINGS = ("struck", "given", "adjust", "note")


class HandForm(EditForm):
    """`bid0` and `own0` are a seat's bid and tricks. The other numbered fields are a side's."""

    together = ("bid", "own", "won")
    bid0, bid1, bid2, bid3, bid4, bid5 = (
        SelectField("Bid", validate_choice=False) for _ in range(6)
    )
    own0, own1, own2, own3, own4, own5 = (Number("Own tricks", (0, MAX_TRICKS)) for _ in range(6))
    won0, won1, won2, won3 = (Number("Tricks", (0, MAX_TRICKS)) for _ in range(4))
    struck0, struck1, struck2, struck3 = (Number("Renege", (0, MAX_TRICKS)) for _ in range(4))
    given0, given1, given2, given3 = (Number("Awarded", (0, MAX_TRICKS)) for _ in range(4))
    adjust0, adjust1, adjust2, adjust3 = (
        Number("Agreed points", (-MAX_SCORE, MAX_SCORE)) for _ in range(4)
    )
    note0, note1, note2, note3 = (Note("Why") for _ in range(4))

    def __init__(self, card: Scorecard, number: int, **options: Any) -> None:
        self.card, self.game, self.hand_number = card, card.game, number
        super().__init__(**_field_values(self.game, number), **options)
        for field in self:
            if isinstance(field, SelectField):
                field.choices = self.bid_choices

    def has_ruling(self, side: int) -> bool:
        fields = (self[f"{name}{side}"] for name in RULINGS)
        return any(field.data or field.errors for field in fields)

    @property
    def asks_bids(self) -> bool:
        has_bids = self.game.hand(self.hand_number)[0].bids
        return bool(has_bids) or not self.game.is_unbid(self.hand_number)

    @property
    def bid_choices(self) -> dict[str, str]:
        rules, tricks = self.game.rules, self.game.tricks
        bids: list[Bid] = [*range(tricks + 1)]
        bids += [NIL] * (rules.nil_win is not None)
        bids += [BLIND_NIL] * (rules.blind_nil_win is not None)
        if rules.blind_min_bid:
            bids += [f"blind {number}" for number in range(1, tricks + 1)]
        together = {TEAM: "With partner"} if self.game.has_partners else {}
        return {"": "–"} | together | {str(bid): capital(str(bid)) for bid in bids}

    def read(self) -> Hand | None:
        """The posted hand, or None with each fault beside its field."""
        if not self.accepted():
            return None
        recorded = self.game.hand(self.hand_number)
        may_be_unbid = self.game.is_unbid(self.hand_number) or (
            bool(recorded[0].tricks) and not recorded[0].bids
        )
        no_bids = all((self[f"bid{seat}"].data or TEAM) == TEAM for seat in range(6))
        hand = tuple(
            self._entry(side, () if may_be_unbid and no_bids else self._bids(side, entry))
            for side, entry in enumerate(recorded)
        )
        counts = (field.data for field in self if field.name.startswith(("own", "won")))
        if recorded[0].tricks or no_bids or any(count is not None for count in counts):
            won = self._tricks_by_side(hand)
            tricks = [self._tricks(side, hand[side], each) for side, each in enumerate(won)]
        else:
            tricks = [()] * len(hand)
        if self.errors:
            return None
        return tuple(replace(e, tricks=each) for e, each in zip(hand, tricks, strict=True))

    def _entry(self, side: int, bids: tuple[Bid, ...]) -> Entry:
        struck, given, adjust, note = (self[f"{name}{side}"].data for name in RULINGS)
        return Entry(bids, (), struck or 0, adjust or 0, " ".join((note or "").split()), given or 0)

    def _by_seat(self, prefix: str, side: int) -> list[Field]:
        return [self[f"{prefix}{seat}"] for seat in self.game.seats_of(side)]

    def _bids(self, side: int, recorded: Entry) -> tuple[Bid, ...]:
        fields = self._by_seat("bid", side)
        given = [field for field in fields if field.data != TEAM] or fields[:1]
        if any(re.match(r"blind \d", field.data or "") for field in given):
            given = [field for field in given if field.data]  # It stands for both partners.
        if missing := [field for field in given if field.data in (None, "", TEAM)]:
            for field in missing:
                refuse(field, "choose a bid")
            return ()
        typed = [field.data for field in given]
        entry = Entry(tuple(int(b) if b.isdecimal() and len(b) < 4 else b for b in typed))
        fault = bid_fault(self.game, entry)
        # The limits bind what is entered. A bid that is already recorded may stay.
        if not fault and entry.bids != recorded.bids:
            behind = self.card.deficits_before(self.hand_number)[side]
            fault = breach(self.game, self.hand_number, entry, behind)
        if fault:
            refuse(given[-1], fault)
        return entry.bids

    def _tricks_by_side(self, hand: Hand) -> list[int]:
        """One side's count may be left out, since the others settle it."""
        fields = [self[f"won{side}"] for side in range(len(hand))]
        won: list[int | None] = [field.data for field in fields]
        for side in range(len(hand)):
            own = [field.data for field in self._by_seat("own", side)]
            if won[side] is None and None not in own:
                won[side] = sum(own)
        missing = [field for field, each in zip(fields, won, strict=True) if each is None]
        total, word = sum(each or 0 for each in won), self.game.rules.trick_word
        if len(missing) > 1:
            for field in missing[:-1]:
                refuse(field, f"enter the {word} taken")
        elif total > self.game.tricks or (total < self.game.tricks and not missing):
            refuse(fields[-1], f"the {word} add up to {total}, not {self.game.tricks}")
        return [self.game.tricks - total if each is None else each for each in won]

    def _tricks(self, side: int, entry: Entry, won: int) -> tuple[int, ...]:
        fields = self._by_seat("own", side)
        if not self.game.has_partners or self.errors:
            return (won,)
        first, second = (field.data for field in fields)
        # Never worked out from the partner's, which may be left over from a nil that has moved.
        for field, bid in zip(fields, entry.bids, strict=False):
            if bid in NILS and field.data is None:
                refuse(field, f"a nil needs this player’s own {self.game.rules.trick_word}")
        if self.errors or (first is None and second is None):
            return (won,)
        own = (won - second if first is None else first, won - first if second is None else second)
        if min(own) < 0 or sum(own) != won:
            field = fields[0] if second is None else fields[1]
            refuse(field, f"this does not fit the {won} that the side took together")
        return own


def _bids_by_seat(game: Game, hand: Hand) -> list[Bid | None]:
    """A side's single bid sits at its first seat, with TEAM at the partner's."""
    seats: list[Bid | None] = [None] * sum(game.table)
    for side, entry in enumerate(hand):
        if entry.bids:
            for seat, bid in zip(game.seats_of(side), (*entry.bids, TEAM), strict=False):
                seats[seat] = bid
    return seats


def _field_values(game: Game, number: int) -> dict[str, Any]:
    hand, values = game.hand(number), dict[str, Any]()
    for seat, bid in enumerate(_bids_by_seat(game, hand)):
        is_teammate = game.rules.bidding == "team" and seat >= len(hand)
        values[f"bid{seat}"] = str(bid) if bid is not None else TEAM if is_teammate else ""
    for side, entry in enumerate(hand):
        values[f"struck{side}"] = entry.penalty_tricks or None
        values[f"given{side}"] = entry.awarded_tricks or None
        values[f"adjust{side}"], values[f"note{side}"] = entry.adjust or None, entry.note
        if entry.tricks and side < len(hand) - 1:  # The last side gets the rest.
            values[f"won{side}"] = entry.won
        if len(entry.tricks) == 2:
            for place in [place for place, _, _ in entry.nils] or [0]:
                values[f"own{game.seats_of(side)[place]}"] = entry.tricks[place]
    return values
