import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxesMeet, inBox } from '../../../core/geometry/loops.ts';
import { distance } from '../../../core/geometry/vector.ts';
import type { Road } from '../../../world/document/schema/road.ts';
import type { WorldSettlement } from '../../../world/document/schema/settlement.ts';
import type { World } from '../../../world/document/schema/world.ts';
import type { RoadFragment, Roads } from '../ports.ts';
import { addVillage, type VillageBorder } from '../villages/add-village.ts';
import type { Village, VillageStreet } from '../villages/village.ts';
import { addRoute, type DeadEnd, emptyFragment } from './fragment.ts';
import { ARM_M, byId, type RoadLink, type RoadNode, type RoadRank, rankOf } from './layout.ts';
import type { LinkOutcome, Routes } from './routes.ts';

/** What routing a link gave. It is plain data. */
interface RoutedLink {
  id: string;
  outcomes: LinkOutcome[];
}

/** The roads of an endless world, for a caller that spreads the routing over threads. */
interface RoadNetwork {
  /** All that `roadsIn` will want routed for a box. It routes nothing. */
  linksFor(box: Box): RoadLink[];
  /** The same in any thread that has the same graph and seed. */
  routeLink(request: RoadLink): RoutedLink;
  /** Keeps a link that was routed elsewhere, so that no node of the graph routes it again. */
  supply(link: RoutedLink): void;
  /**
   * The roads that touch a box, whole from junction to junction, and the first link of every other arm of those
   * junctions. What lies beyond is a short straight stand-in with an open end. It routes whatever it lacks.
   * A village that touches the box, or that any of those links ends in, comes whole, with its settlement.
   */
  roadsIn(box: Box): RoadFragment;
  /** The villages that may touch a box. It routes nothing. */
  settlementsIn(box: Box): WorldSettlement[];
}

/** The keys, such as `profile`, that each rank of link gives its road. */
export interface RankStyles {
  roads: Record<RoadRank, Partial<Road>>;
  highStreets: Record<RoadRank, Partial<Road>>;
  sideStreet: Partial<Road>;
  profiles: World['profiles'];
}

/** Covers a road's width, its verges, and the bulb of a dead end. */
const ROADSIDE_M = 25;
/** A line of nodes with no junction may go on for ever. */
const MOST_LINKS_OF_RUN = 24;

/** A network whose links have routes. */
export class RoutedNetwork implements RoadNetwork {
  readonly routes: Routes;
  readonly #style: RankStyles;

  constructor(routes: Routes, style: RankStyles) {
    this.routes = routes;
    this.#style = style;
  }

  linksFor(box: Box): RoadLink[] {
    return this.#withContext([...this.routes.linksNear(grown(box, ROADSIDE_M)), ...this.#villageLinksIn(box)]);
  }

  routeLink(request: RoadLink): RoutedLink {
    return { id: request.id, outcomes: this.routes.outcomesOf(request) };
  }

  supply({ id, outcomes }: RoutedLink): void {
    this.routes.supply(id, outcomes);
  }

  roadsIn(box: Box): RoadFragment {
    const links = this.#withContext(this.touching(box));
    const fragment = this.fragmentOf(links);
    const ids = new Set(links.map(({ id }) => id));
    for (const node of links.flatMap(({ ends }) => ends)) {
      for (const { link } of this.routes.router.layout.armsAt(node)) {
        if (!ids.has(link.id)) this.#addStub(fragment, link, node, 'open');
      }
    }
    return fragment;
  }

  settlementsIn(box: Box): WorldSettlement[] {
    return this.routes.router.villages?.within(box).map(({ settlement }) => settlement) ?? [];
  }

  /** The links whose roads touch a box, those that have none but might have, and those of its villages. */
  touching(box: Box): RoadLink[] {
    const wide = grown(box, ROADSIDE_M);
    const links = this.routes.linksNear(wide).filter((link) => {
      const course = this.routes.of(link);
      return !course.route || (boxesMeet(course.box, wide) && course.points.some((point) => inBox(wide, point)));
    });
    return [...new Map([...links, ...this.#villageLinksIn(box)].map((link) => [link.id, link])).values()];
  }

  /** The roads of some links, with the villages at their ends. */
  fragmentOf(links: readonly RoadLink[]): RoadFragment {
    const fragment = this.routesFragmentOf(links, () => true);
    for (const village of this.villagesOn(links)) this.addVillage(fragment, village);
    return fragment;
  }

  /** The same without the villages. A link with no route is begun only at the ends that are wanted. */
  routesFragmentOf(links: readonly RoadLink[], isWanted: (link: RoadLink, node: RoadNode) => boolean): RoadFragment {
    const fragment = emptyFragment(this.#style.profiles);
    for (const link of links) {
      const { route, failure } = this.routes.of(link);
      if (route) {
        addRoute(fragment, link.id, route, this.terminiOf(link), this.roadOf(link));
        continue;
      }
      fragment.diagnostics.push(failure);
      // The other roads of its nodes were laid to meet it, so it begins, and ends in a place to turn.
      const { router } = this.routes;
      for (const node of link.ends.filter((end) => isWanted(link, end))) {
        const isMet = router.layout.armsAt(node).length > 1;
        if (isMet && router.isStubAllowed(link, node)) this.#addStub(fragment, link, node, 'cul-de-sac');
      }
    }
    return fragment;
  }

  roadOf(link: RoadLink): Partial<Road> {
    return this.#style.roads[rankOf(this.routes.router.layout, link)];
  }

  terminiOf(link: RoadLink): [RoadNode, RoadNode] {
    const { router } = this.routes;
    return [router.terminusOf(link, link.ends[0]), router.terminusOf(link, link.ends[1])];
  }

  villagesOn(links: readonly RoadLink[]): Village[] {
    const nodes = new Map(links.flatMap(({ ends }) => ends.map((node) => [node.id, node])));
    return [...nodes.values()].sort(byId).flatMap((node) => this.routes.router.villages?.at(node) ?? []);
  }

  addVillage(fragment: RoadFragment, village: Village, border?: VillageBorder): void {
    const { highStreets, sideStreet } = this.#style;
    const keysOf = ({ link }: VillageStreet) =>
      link ? highStreets[rankOf(this.routes.router.layout, link)] : sideStreet;
    addVillage(fragment, village, keysOf, border);
  }

  #villageLinksIn(box: Box): RoadLink[] {
    const villages = this.routes.router.villages?.within(grown(box, ROADSIDE_M)) ?? [];
    return villages.flatMap(({ streets }) => streets.flatMap(({ link }) => link ?? []));
  }

  #addStub(fragment: RoadFragment, link: RoadLink, node: RoadNode, end: DeadEnd): void {
    const id = `${link.id}.${end === 'open' ? 'arm' : 'stub'}-${node.id === link.ends[0].id ? 'from' : 'to'}`;
    const lengthM = end === 'open' ? Math.min(ARM_M, distance(...link.ends) / 4) : undefined;
    const stub = this.routes.router.stubOf(link, node, lengthM);
    const start = this.routes.router.terminusOf(link, node);
    addRoute(fragment, id, stub, [start, { id: `${id}:end`, end }], this.roadOf(link));
  }

  /** Adds the rest of each link's run, and then the other arms at its ends, so that a run is the same from any box. */
  #withContext(first: readonly RoadLink[]): RoadLink[] {
    const links = new Map(first.map((link) => [link.id, link]));
    let ends = first.flatMap((link) => link.ends);
    for (let step = 0; step < MOST_LINKS_OF_RUN && ends.length > 0; step++) {
      // Every village has a junction, so no run passes through one.
      const joints = ends
        .filter((node) => !this.routes.router.villages?.at(node))
        .map((node) => this.#begunAt(node))
        .filter((arms) => arms.length === 2);
      const added = joints.flat().filter((link) => !links.has(link.id));
      for (const link of added) links.set(link.id, link);
      ends = added.flatMap((link) => link.ends);
    }
    for (const node of [...links.values()].flatMap((link) => link.ends)) {
      for (const { link } of this.routes.router.layout.armsAt(node)) links.set(link.id, link);
    }
    return [...links.values()].sort(byId);
  }

  /** The links that have some road at a node, be it only a stub. */
  #begunAt(node: RoadNode): RoadLink[] {
    const { router } = this.routes;
    return router.layout.armsAt(node).flatMap(({ link }) => (router.isStubAllowed(link, node) ? link : []));
  }
}

/** Roads for which paths were found can also be had link by link. */
export const routedNetworkOf = (roads: (Roads & { network?: RoutedNetwork }) | undefined) => roads?.network;

/** The network of a landscape. One whose roads need no routing, or that has none, asks for no links. */
export function roadNetworkOf({ roads }: { roads: Roads | undefined }): RoadNetwork {
  return (
    routedNetworkOf(roads) ?? {
      linksFor: () => [],
      routeLink: ({ id }) => ({ id, outcomes: [] }),
      supply: () => undefined,
      roadsIn: (box) => roads?.within(box) ?? emptyFragment(undefined),
      settlementsIn: () => [],
    }
  );
}
