namespace Shopsmith
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    public sealed class StepReward : Goods
    {
        public long Step { get; }
        public TrackRewardLane Lane { get; }

        internal StepReward(TrackRewardDef row) : base(row.Currency, row.Item, row.Amount)
        {
            Step = row.Step;
            Lane = row.Lane;
        }
    }

    public sealed class MissionResult
    {
        public string Track { get; internal set; }
        public long Points { get; internal set; }
        /// <summary>Null if it gives only points.</summary>
        public Goods Reward { get; internal set; }
    }

    public sealed class EarnedStar
    {
        public long Star { get; internal set; }
        /// <summary>Null if it gives nothing.</summary>
        public Goods Reward { get; internal set; }
    }

    public sealed partial class Shop
    {
        private const long MostTrackSteps = 10000;
        private Dictionary<string, RewardTrackDef> rewardTracks;
        private Dictionary<string, MissionDef> missions;
        private Dictionary<string, StageDef> stages;
        private ILookup<string, TrackRewardDef> rewardsByTrack;
        private ILookup<string, StageStarDef> starsByStage;

        /// <summary>The points that the step takes, counted from step 0.</summary>
        public long TrackPoints(string track, long step)
        {
            var row = KnownRewardTrack(track);
            Check.Whole("step", step, 0, MostTrackSteps);
            return step * row.StepPoints + step * (step - 1) / 2 * row.StepGrowth;
        }

        /// <summary>The step that these points reach, up to the last one with a reward.</summary>
        public long TrackStep(string track, long points)
        {
            KnownRewardTrack(track);
            Check.Whole("points", points);
            var step = RewardsOf(track).LastOrDefault()?.Step ?? 0;
            while (TrackPoints(track, step) > points) step--;
            return step;
        }

        /// <summary>The day by whose end the step is reached. The pace is points a day; for attendance, check-ins a week.</summary>
        public long TrackDay(string track, long step, long pace, long heldPoints = 0)
        {
            var weekly = KnownRewardTrack(track).Kind == RewardTrackKind.Attendance;
            Check.Whole("pace", pace, 1, weekly ? 7 : Check.LargestWhole);
            Check.Whole("heldPoints", heldPoints);
            return (Math.Max(TrackPoints(track, step) - heldPoints, 0) * (weekly ? 7 : 1) + pace - 1) / pace;
        }

        /// <summary>What is newly earned on the way from one total of points to another; the paid lane's too, if `paid`.</summary>
        public IReadOnlyList<StepReward> TrackRewards(string track, long fromPoints, long toPoints, bool paid = false)
        {
            long from = TrackStep(track, fromPoints), to = TrackStep(track, toPoints);
            return RewardsOf(track)
                .Where(row => from < row.Step && row.Step <= to && (paid || row.Lane == TrackRewardLane.Free))
                .Select(row => new StepReward(row))
                .ToList();
        }

        /// <summary>What the mission gives once its action has been done `count` times, or null if that is too few.</summary>
        public MissionResult MissionResult(string mission, long count)
        {
            var row = Once(ref missions, data => data.Missions.IndexBy(each => each.Id)).Known("mission", mission);
            Check.Whole("count", count);
            if (count < row.Count) return null;
            var reward = Goods.OrNull(row.Currency, row.Item, row.Amount);
            return new MissionResult { Track = row.Track, Points = row.Points, Reward = reward };
        }

        /// <summary>
        /// The stars that this result earns. The game gives each reward the first time only. Only the figures that the
        /// stage's conditions ask for are needed. `health` is a percentage.
        /// </summary>
        public IReadOnlyList<EarnedStar> StageStars(
            string stage, bool cleared, double? turns = null, double? seconds = null, double? losses = null,
            double? health = null, double? score = null)
        {
            Once(ref stages, data => data.Stages.IndexBy(row => row.Id)).Known("stage", stage);
            var figures = new Dictionary<string, double?>
            {
                { "turns", turns }, { "seconds", seconds }, { "losses", losses }, { "health", health }, { "score", score },
            };
            return Once(ref starsByStage, data => data.StageStars.ToLookup(row => row.Stage))[stage]
                .Where(row => cleared && MeetsCondition(row, figures))
                .Select(row => new EarnedStar { Star = row.Star, Reward = Goods.OrNull(row.Currency, row.Item, row.Amount) })
                .ToList();
        }

        private RewardTrackDef KnownRewardTrack(string id) =>
            Once(ref rewardTracks, data => data.RewardTracks.IndexBy(row => row.Id)).Known("reward track", id);

        private IEnumerable<TrackRewardDef> RewardsOf(string track) =>
            Once(ref rewardsByTrack, data => data.TrackRewards.ToLookup(row => row.Track))[track];

        private static bool MeetsCondition(StageStarDef star, Dictionary<string, double?> figures)
        {
            var parts = star.ConditionText.Split(new[] { "_at_" }, StringSplitOptions.None);
            if (parts.Length == 1) return true;
            figures.TryGetValue(parts[0], out var figure);
            if (!(figure >= 0))
                throw new ArgumentException("This stage's stars need " + parts[0] + ", a number from 0, not " + Check.Show(figure) + ".");
            return parts[1] == "most" ? figure <= star.Threshold : figure >= star.Threshold;
        }
    }
}
