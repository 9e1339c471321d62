"""Reward tracks: when players reach each reward, and what it all comes to."""

from economy.checks.changed_curves import Curves
from economy.checks.impact import Impact
from economy.export.constants import FirstVersion
from economy.export.csharp.runtime import CSharpRuntime
from economy.export.runtime_part import Runtime
from economy.modules.rewards import derived, flows, impact, rules
from economy.modules.rewards.codes import CODES
from economy.modules.rewards.function_reads import READS
from economy.modules.rewards.tables import MISSIONS, REWARD_TRACKS, STAGE_STARS, STAGES, TRACK_REWARDS
from economy.modules.rewards.vectors import VECTORS
from economy.tables.module import Module
from economy.text.messages import Message

MODULE = Module(
    "rewards",
    Message("Reward tracks"),
    Message("Season passes, attendance calendars, missions, and stages with stars."),
    tables=(REWARD_TRACKS, TRACK_REWARDS, MISSIONS, STAGES, STAGE_STARS),
    parts=(
        *derived.GRIDS,
        Curves(derived.changed_tracks, instead_of=derived.tracks_chart),
        rules.RULES,
        CODES,
        READS,
        flows.FLOWS,
        Impact(
            {
                Message("Reward tracks"): impact.tracks,
                Message("Missions"): impact.missions,
                Message("Stages"): impact.stars,
            }
        ),
        FirstVersion((REWARD_TRACKS, TRACK_REWARDS, MISSIONS, STAGES, STAGE_STARS)),
        Runtime(
            "Rewards",
            ("modules/currencies/goods.ts", "modules/rewards/runtime.ts"),
            "trackPoints trackStep trackDay trackRewards missionResult stageStars",
        ),
        CSharpRuntime(("modules/currencies/Goods.cs", "modules/rewards/Runtime.cs")),
        VECTORS,
    ),
    needs=("currencies", "items"),
    aliases=("보상 트랙", "reward tracks"),
)
