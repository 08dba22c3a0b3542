import { Path } from '../../../core/geometry/curves/path.ts';
import { clamp, distance, shifted } from '../../../core/geometry/vector.ts';
import { terminalOf } from '../../routing/ends.ts';
import { findRoute } from '../../routing/find-route.ts';
import { isAllowed } from '../../routing/line.ts';
import { type Rules, rulesOf } from '../../routing/rules.ts';
import type { Alignment, RouteEnd, RouteRequest, RouteResult, RouteSettings } from '../../routing/types.ts';
import { highStreetOf, type VillageStreet, type Villages } from '../villages/village.ts';
import { LinkCorridor } from './corridor.ts';
import type { LinkLayout, RoadLink, RoadNode } from './layout.ts';

const JUNCTION_LEAD_M = 30;
const JOINT_LEAD_M = 20;
/** A junction is one plane, which leans with the ground up to this slope. A joint may lean more. */
const JUNCTION_GRADE = 0.035;
const JOINT_GRADE_SHARE = 0.7;
const PLANE_REACH_M = 35;
const SHORTEST_LINK_M = 4;

/** A route carries on as the high street ends. */
function leavingGate({ route: { path, heightsM }, ends }: VillageStreet, steepest: number) {
  const [beforeY, y] = heightsM.slice(-2);
  const grade = clamp(((y - beforeY) * (heightsM.length - 1)) / path.lengthM, -steepest, steepest);
  return { x: ends[1].x, y, z: ends[1].z, headingRad: path.end.headingRad, straightM: JOINT_LEAD_M, grade };
}

/** Routes one link at a time, from nothing but the layout and the land. */
export class LinkRouter {
  readonly layout: LinkLayout;
  readonly villages: Villages | undefined;
  readonly rules: Rules;
  /** No road strays farther than this from the spine of its link. */
  readonly marginM: number;
  readonly #settings: RouteSettings;

  constructor(layout: LinkLayout, villages: Villages | undefined, settings: RouteSettings & { marginM: number }) {
    this.layout = layout;
    this.villages = villages;
    this.rules = rulesOf(settings);
    this.marginM = settings.marginM;
    this.#settings = settings;
  }

  /** Where a link's route ends at one of its nodes: at the node itself, or at the gate of the village there. */
  terminusOf(link: RoadLink, node: RoadNode): RoadNode {
    return highStreetOf(this.villages?.at(node), link)?.ends[1] ?? node;
  }

  /** How a link leaves one of its nodes. All the arms of a node lie in one plane. */
  leaving(link: RoadLink, node: RoadNode): Required<Omit<RouteEnd, 'extraCost'>> {
    const { ground, maxGrade } = this.rules;
    const highStreet = highStreetOf(this.villages?.at(node), link);
    if (highStreet) return leavingGate(highStreet, JOINT_GRADE_SHARE * maxGrade);
    const arms = this.layout.armsAt(node).length;
    const { headingRad } = this.layout.armOf(link, node);
    const { x, z } = node;
    const around = (eastM: number, southM: number) => terminalOf(this.rules, { x: x + eastM, z: z + southM }, 1).y;
    const [east, west] = [around(PLANE_REACH_M, 0), around(-PLANE_REACH_M, 0)];
    const [south, north] = [around(0, PLANE_REACH_M), around(0, -PLANE_REACH_M)];
    const [perEast, perSouth] = [(east - west) / (2 * PLANE_REACH_M), (south - north) / (2 * PLANE_REACH_M)];
    const groundGrade = perEast * Math.sin(headingRad) - perSouth * Math.cos(headingRad);
    const steepest = arms === 2 ? JOINT_GRADE_SHARE * maxGrade : Math.min(JUNCTION_GRADE, maxGrade / 2);
    const grade =
      arms === 2
        ? clamp(groundGrade, -steepest, steepest)
        : groundGrade * Math.min(1, steepest / Math.hypot(perEast, perSouth));
    const hereY = around(0, 0);
    const isWet = hereY > ground.heightAt(x, z);
    const y = node.y ?? Math.max(isWet ? hereY : -Infinity, (4 * hereY + east + west + south + north) / 8);
    const straightM = Math.min(arms > 2 ? JUNCTION_LEAD_M : JOINT_LEAD_M, distance(...link.ends) / 4);
    return { x, y: isWet ? Math.max(y, hereY) : y, z, headingRad, straightM, grade: isWet ? 0 : grade };
  }

  /** The straight start of an arm, which is known without routing. */
  stubOf(link: RoadLink, node: RoadNode, lengthM?: number): Alignment {
    const end = this.leaving(link, node);
    const path = new Path(end, [{ lengthM: lengthM ?? end.straightM, curvature: 0 }]);
    return { path, heightsM: [end.y, end.y + end.grade * path.lengthM], structures: [] };
  }

  isStubAllowed(link: RoadLink, node: RoadNode): boolean {
    return this.stubOf(link, node).path.pieces.every((piece) => isAllowed(this.rules, piece));
  }

  requestFor(link: RoadLink): RouteRequest & { to: RouteEnd } {
    const [from, back] = link.ends.map((node) => this.leaving(link, node));
    const corridor = new LinkCorridor(this.layout, link, this.marginM, this.villages);
    const ownCostAt = this.#settings.costAt;
    const { costStrength } = this.rules;
    const costAt = (x: number, z: number) => {
      const cost = corridor.costAt(x, z);
      const ownCost = (cost < Infinity && ownCostAt?.(x, z)) || 0;
      return ownCost === Infinity ? ownCost : cost + costStrength * ownCost;
    };
    const ownClearanceAt = this.#settings.clearanceAt;
    const clearanceAt =
      ownClearanceAt && ((x: number, z: number) => Math.min(ownClearanceAt(x, z), corridor.clearanceAt(x, z)));
    const to = { ...back, headingRad: back.headingRad + Math.PI, grade: -back.grade };
    return { ...this.#settings, from, to, costAt, clearanceAt, costStrength: 1, area: corridor.box };
  }

  route(link: RoadLink): RouteResult {
    const refusal = (node: RoadNode, message: string): RouteResult => ({
      failure: { code: 'no-route', message, at: [node.x, this.leaving(link, node).y, node.z] },
    });
    if (distance(...link.ends) < SHORTEST_LINK_M) return refusal(link.ends[0], 'They all but touch. Move them apart.');
    const barred = link.ends.find((node) => !this.isStubAllowed(link, node));
    if (barred) return refusal(barred, 'One is on or beside forbidden ground. Move it, or filter it out.');
    const request = this.requestFor(link);
    const cramped = link.ends.find((node) => {
      const end = this.leaving(link, node);
      const tip = shifted(end, end.straightM, 0);
      return request.costAt?.(tip.x, tip.z) === Infinity;
    });
    if (cramped) return refusal(cramped, 'Other roads leave it no room. Move the points farther apart.');
    return findRoute(request);
  }
}
