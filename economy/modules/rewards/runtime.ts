import { indexBy, knownRow, requireWhole, show } from "../../export/typescript/common.js";
import { type Goods, goodsOf, rowsBy } from "../currencies/goods.js";
export { createRewardsFunctions };
// --- shop-runtime.ts gets what follows ---

export interface RewardsData<Item extends string = string> {
  readonly REWARD_TRACKS: readonly {
    readonly id: string;
    readonly kind: string;
    readonly stepPoints: number;
    readonly stepGrowth: number;
  }[];
  readonly TRACK_REWARDS: readonly (Goods<Item> & {
    readonly track: string;
    readonly step: number;
    readonly lane: string;
  })[];
  readonly MISSIONS: readonly (Goods<Item> & {
    readonly id: string;
    readonly track: string;
    readonly count: number;
    readonly points: number;
  })[];
  readonly STAGES: readonly { readonly id: string }[];
  readonly STAGE_STARS: readonly (Goods<Item> & {
    readonly stage: string;
    readonly star: number;
    readonly condition: string;
    readonly threshold: number;
  })[];
}

export interface StepReward<Item extends string = string> extends Goods<Item> {
  readonly step: number;
  readonly lane: string;
}

export interface MissionResult<Item extends string = string> {
  readonly track: string;
  readonly points: number;
  readonly reward: Goods<Item> | null;
}

/** Only the figures that the stage's conditions ask for are needed. `health` is a percentage. */
export interface StageResult {
  readonly cleared: boolean;
  readonly turns?: number;
  readonly seconds?: number;
  readonly losses?: number;
  readonly health?: number;
  readonly score?: number;
}

export interface RewardsFunctions<Item extends string = string> {
  /** The points that the step takes, counted from step 0. */
  trackPoints(track: string, step: number): number;
  /** The step that these points reach, up to the last one with a reward. */
  trackStep(track: string, points: number): number;
  /** The day by whose end the step is reached. The pace is points a day; for attendance, check-ins a week. */
  trackDay(track: string, step: number, pace: number, heldPoints?: number): number;
  /** What is newly earned on the way from one total of points to another; the paid lane's too, if `paid`. */
  trackRewards(track: string, fromPoints: number, toPoints: number, paid?: boolean): StepReward<Item>[];
  /** What the mission gives once its action has been done `count` times, or null if that is too few. */
  missionResult(mission: string, count: number): MissionResult<Item> | null;
  /** The stars that this result earns. The game gives each reward the first time only. */
  stageStars(stage: string, result: StageResult): { star: number; reward: Goods<Item> | null }[];
}

const MOST_TRACK_STEPS = 10000;

function createRewardsFunctions<Item extends string>(data: RewardsData<Item>): RewardsFunctions<Item> {
  const tracks = indexBy(data.REWARD_TRACKS, (track) => track.id);
  const rewards = rowsBy(data.TRACK_REWARDS, (reward) => reward.track);
  const missions = indexBy(data.MISSIONS, (mission) => mission.id);
  const stages = indexBy(data.STAGES, (stage) => stage.id);
  const stars = rowsBy(data.STAGE_STARS, (star) => star.stage);
  const rewardOf = (row: Goods<Item>) => (row.currency === null && row.item === null ? null : goodsOf(row));

  function trackPoints(track: string, step: number): number {
    const { stepPoints, stepGrowth } = knownRow(tracks, "reward track", track);
    requireWhole("step", step, 0, MOST_TRACK_STEPS);
    return step * stepPoints + ((step * (step - 1)) / 2) * stepGrowth;
  }

  function trackStep(track: string, points: number): number {
    knownRow(tracks, "reward track", track);
    requireWhole("points", points);
    const own = rewards.get(track) ?? [];
    let step = own[own.length - 1]?.step ?? 0;
    while (trackPoints(track, step) > points) step--;
    return step;
  }

  return {
    trackPoints,
    trackStep,
    trackDay(track, step, pace, heldPoints = 0) {
      const weekly = knownRow(tracks, "reward track", track).kind === "attendance";
      requireWhole("pace", pace, 1, weekly ? 7 : undefined);
      requireWhole("heldPoints", heldPoints);
      return Math.ceil((Math.max(trackPoints(track, step) - heldPoints, 0) * (weekly ? 7 : 1)) / pace);
    },
    trackRewards(track, fromPoints, toPoints, paid = false) {
      const from = trackStep(track, fromPoints);
      const to = trackStep(track, toPoints);
      return (rewards.get(track) ?? [])
        .filter((reward) => from < reward.step && reward.step <= to && (paid || reward.lane === "free"))
        .map((reward) => ({ step: reward.step, lane: reward.lane, ...goodsOf(reward) }));
    },
    missionResult(id, count) {
      const mission = knownRow(missions, "mission", id);
      requireWhole("count", count);
      return count < mission.count ? null : { track: mission.track, points: mission.points, reward: rewardOf(mission) };
    },
    stageStars(stage, result) {
      knownRow(stages, "stage", stage);
      if (typeof result?.cleared !== "boolean") {
        throw new TypeError(`cleared must be true or false, not ${show(result?.cleared)}.`);
      }
      return (result.cleared ? (stars.get(stage) ?? []) : [])
        .filter((star) => meetsCondition(star.condition, star.threshold, result))
        .map((star) => ({ star: star.star, reward: rewardOf(star) }));
    },
  };
}

function meetsCondition(condition: string, threshold: number, result: StageResult): boolean {
  const [name, bound] = condition.split("_at_");
  if (bound === undefined) return true;
  const figure = result[name as keyof StageResult];
  if (typeof figure !== "number" || !(figure >= 0)) {
    throw new RangeError(`This stage's stars need ${name}, a number from 0, not ${show(figure)}.`);
  }
  return bound === "most" ? figure <= threshold : figure >= threshold;
}
