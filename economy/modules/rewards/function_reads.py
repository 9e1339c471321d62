"""What each of the runtime's functions reads, and so which of them go with a server-only column."""

from economy.export.left_out import FunctionReads

_POINTS = "reward_tracks.step_points reward_tracks.step_growth"
_REWARD = "missions.currency missions.item missions.amount"

READS = FunctionReads(
    {
        "trackPoints": _POINTS,
        "trackStep": f"{_POINTS} track_rewards.step",
        "trackDay": f"{_POINTS} reward_tracks.kind",
        "trackRewards": f"{_POINTS} track_rewards",
        "missionResult": f"missions.track missions.count missions.points {_REWARD}",
        "stageStars": "stages.id stage_stars",
    }
)
