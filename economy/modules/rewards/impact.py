"""Reward tracks: the days, the pace and the totals."""

from collections.abc import Iterator, Mapping

from economy.checks.before_and_after import paired
from economy.modules.currencies.goods import Good, amount_text, given_by, price_text
from economy.modules.rewards.tables import LANES, MISSIONS, REWARD_TRACKS, STAGE_STARS, STAGES, RewardTrack
from economy.modules.rewards.tracks import Track, condition_text, mission_day, total_of, tracks_of
from economy.tables.row_titles import mention_in, name_in
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural, Wording, joined
from economy.text.names import mention, name_of


def tracks(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, REWARD_TRACKS):
        if old and new:
            was, now = tracks_of(before)[old.id], tracks_of(after)[new.id]
            yield from _terms(after, old, new)
            yield from _timing(after, was, now)
            yield from _totals(after, was, now)
        elif new:
            yield Message("The reward track {track} is new.", track=mention(new))
        elif old:
            yield Message("The reward track {track} is gone, with all that it gives.", track=mention(old))


def _terms(names: Snapshot, old: RewardTrack, new: RewardTrack) -> Iterator[Message]:
    if old.days != new.days:
        yield Message(
            "Days that {track} is open: {now}, was {was}.", track=mention(new), now=new.days or "∞", was=old.days or "∞"
        )
    was, now = (price_text(names, row) for row in (old, new))
    if was != now:
        yield Message("The paid lane of {track} costs {now}, was {was}.", track=mention(new), now=now, was=was)


def _timing(names: Snapshot, old: Track, new: Track) -> Iterator[Message]:
    if not (old.rewards and new.rewards):
        return
    name = mention(new.row)
    was, now = (track.points_for(track.last_step) for track in (old, new))
    if was != now:
        yield Plural(
            "The last reward of {track} takes {count:,} point, was {was:,}.",
            "The last reward of {track} takes {count:,} points, was {was:,}.",
            track=name,
            count=now,
            was=was,
        )
    if old.row.days and new.row.days:
        was, now = old.pace_for(old.last_step, old.row.days), new.pace_for(new.last_step, new.row.days)
        if was != now:
            yield Message(
                "The last reward of {track} needs a pace of {now:,}, was {was:,}.", track=name, now=now, was=was
            )
        was, now = (track.step_at(track.points_after(track.row.days or 0, track.row.pace)) for track in (old, new))
        if was != now:
            yield Message(
                "At the expected pace, players end {track} at step {now:,}, was {was:,}.", track=name, now=now, was=was
            )
    first_days = _first_days(old)
    for (lane, good), day in _first_days(new).items():
        if first_days.get((lane, good), day) != day:
            yield Message(
                "{track} ({lane}): the first {good} comes on day {now:,}, was {was:,}.",
                track=name_of(new.row),
                lane=next(each.label for each in LANES if each.value == lane),
                good=good.name(names),
                now=day,
                was=first_days[lane, good],
            )


def _first_days(track: Track) -> dict[tuple[str, Good], int]:
    days: dict[tuple[str, Good], int] = {}
    for reward in track.rewards:
        if good := given_by(reward):
            days.setdefault((reward.lane, good), track.step_day(reward.step))
    return days


def _totals(names: Snapshot, old: Track, new: Track) -> Iterator[Message]:
    for lane in LANES:
        yield from _amounts(names, name_of(new.row), lane.label, old.lane_total(lane.value), new.lane_total(lane.value))
    yield from _amounts(names, name_of(new.row), STAGE_STARS.title, total_of(old.stars), total_of(new.stars))


def _amounts(
    names: Snapshot, track: Wording, part: Wording, was: Mapping[Good, int], now: Mapping[Good, int]
) -> Iterator[Message]:
    for good in sorted(was.keys() | now.keys()):
        terms = {"track": track, "lane": part, "good": good.name(names), "now": now[good]}
        if now[good] and not was[good]:
            yield Message("{track} ({lane}) now gives {now:,} {good} in all.", **terms)
        elif was[good] != now[good]:
            yield Message("{track} ({lane}) gives {now:,} {good} in all, was {was:,}.", **terms, was=was[good])


def missions(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, MISSIONS):
        if old and new:
            repeats = MISSIONS.column_by_name["repeat"].choice_label
            was, now = (
                Message(
                    "{action} × {count:,} ({repeat}), done on day {day:,}",
                    action=row.action,
                    count=row.count,
                    repeat=repeats(row.repeat),
                    day=mission_day(row),
                )
                for row in (old, new)
            )
            if was != now:
                yield Message("{goal} asks for {now}; was {was}.", goal=mention(new), now=now, was=was)
            was, now = (
                Plural(
                    "{reward} and {count:,} point on {track}",
                    "{reward} and {count:,} points on {track}",
                    reward=amount_text(after, given_by(row), row.amount),
                    count=row.points,
                    track=name_in(after, REWARD_TRACKS, row.track),
                )
                for row in (old, new)
            )
            if was != now:
                yield Message("{goal} gives {now}; was {was}.", goal=mention(new), now=now, was=was)
        elif new:
            yield Message("The mission {mission} is new.", mission=mention(new))
        elif old:
            yield Message("The mission {mission} is gone.", mission=mention(old))


def stars(before: Snapshot, after: Snapshot) -> Iterator[Message]:
    for old, new in paired(before, after, STAGE_STARS):
        if old and new:
            if (was := condition_text(old)) != (now := condition_text(new)):
                yield Message(
                    "{goal} asks for {now}; was {was}.",
                    goal=joined(mention_in(after, STAGES, new.stage), f"★{new.star}"),
                    now=now,
                    was=was,
                )
        elif new:
            yield Message(
                "{stage} gains star {star}, for {now}.",
                stage=mention_in(after, STAGES, new.stage),
                star=new.star,
                now=condition_text(new),
            )
        elif old:
            yield Message("{stage} loses star {star}.", stage=mention_in(before, STAGES, old.stage), star=old.star)
