"""Play on a running count: a lane rolls again when its last slot comes up."""

from collections.abc import Collection

from rules.draft import Draft, Timekeeper
from rules.engine import casting, sequences, slots
from rules.model.frozen import replace
from rules.model.timeline import Lane, Sequence, Slot, SlotContents
from rules.queries.lanes import next_declaration
from rules.refusal import Refusal
from rules.systems.scheduler import Plan
from rules.wording import listed


class RunningCountKeeper(Timekeeper):
    def clear_for_round(self, draft: Draft) -> None:
        """Sequences run on across rounds."""

    def roll_for_round(self, draft: Draft) -> None:
        if draft.fight.round == 1:
            sequences.begin_all(draft)

    def slot_has_come(self, draft: Draft, slot: Slot) -> None:
        lane = draft.put_lane(replace(draft.lane(slot.lane), spoiled=()))
        if draft.slots_of(lane.key, "due"):
            return
        ended = lane.sequence
        draft.put_sequence(lane.key, Sequence(ended.number + 1, anchor=ended.first, last=slot.tick))
        if lane.active and lane.is_back_to_weapon:
            label = sequences.standing_label(draft, lane.key)
            draft.say(f"{lane.name} is back to {label}")
        sequences.begin(draft, lane.key)

    def sits_out(self, draft: Draft, key: str) -> bool:
        return key in draft.waiting()

    def contents_to_keep(
        self, first: Plan, due: list[Slot], settled: Collection[int], relabel: bool
    ) -> list[SlotContents]:
        return []  # one declaration fills the whole sequence

    def redeclare(self, draft: Draft, key: str) -> bool:
        """Until its first slot, a sequence can be wound up anew for something else."""
        lane, now = draft.lane(key), draft.fight.tick
        sequence = lane.sequence
        if sequence.begun:
            return False
        if next_declaration(draft.fight, lane) == sequence.scored:
            draft.put_lane(replace(lane, declared=()))
            return True
        due = sequences.own_slots(draft, key, "due")
        if due and now > sequence.rolled_at and now >= (due[0].starts or 0):
            draft.put_sequence(key, replace(sequence, restart=now, later=0))
        sequences.score(draft, key)
        return True

    def follow_new_rates(self, draft: Draft, keys: list[str]) -> None:
        for key in keys:
            sequences.refresh(draft, key)

    def delay_rolled(self, draft: Draft, key: str, counts: int) -> None:
        if not draft.sequence(key).begun:
            sequences.schedule_later(draft, key, counts)
            return
        ticks = listed(str(slot.tick) for slot in slots.put_off(draft, key, counts, "delay"))
        lane = draft.lane(key)
        draft.say(f"{lane.name}: now {ticks}", "roll")

    def correct_played_die(self, draft: Draft, key: str, face: int) -> None:
        raise Refusal(
            f"{draft.lane(key).name}'s sequence has begun; the next die comes with its last slot.",
            "undo goes back to the roll.",
        )

    def leave_group(self, draft: Draft, key: str) -> None:
        """The copy goes on exactly as the group's would have."""

    def lose_spell(self, draft: Draft, spell: Slot) -> None:
        if spell.status == "due" and spell.sequence == draft.sequence(spell.lane).number:
            sequences.start_afresh(draft, spell.lane)
        else:
            sequences.begin(draft, spell.lane)  # its next sequence is open already

    def can_keep_spell(self, lane: Lane) -> bool:
        return not lane.sequence.begun

    def restore_spell(self, draft: Draft, spell: Slot, sequence: Sequence) -> Slot:
        casting.take_back_sequence(draft, spell.lane, sequence)
        spell = casting.make_due_again(draft, spell)
        if spell.sequence != sequence.number:
            sequences.start_afresh(draft, spell.lane)
        return spell
