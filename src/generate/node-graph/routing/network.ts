import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxesMeet, inBox } from '../../../core/geometry/loops.ts';
import { distance } from '../../../core/geometry/vector.ts';
import type { Road } from '../../../world/document/schema/road.ts';
import type { World } from '../../../world/document/schema/world.ts';
import type { RoadFragment, Roads } from '../ports/roads.ts';
import { addRoute, type DeadEnd, emptyFragment } from './fragment.ts';
import { ARM_M, byId, type Link, type Site } from './layout.ts';
import { type RoadRank, rankOf } from './rank.ts';
import type { Outcome, Routes } from './routes.ts';

/** A link to be routed. It is plain data, and depends on no other link's route. */
export type LinkRequest = Link;

/** What routing a link gave. It is plain data. */
export interface RoutedLink {
  id: string;
  outcomes: Outcome[];
}

/** The roads of an endless world, for a caller that spreads the routing over threads. */
export interface RoadNetwork {
  /** All that `roadsIn` will want routed for a box. It routes nothing. */
  linksFor(box: Box): LinkRequest[];
  /** The same in any thread that has the same graph and seed. */
  routeLink(request: LinkRequest): RoutedLink;
  has(id: string): boolean;
  /** Keeps a link that was routed elsewhere, so that no node of the graph routes it again. */
  supply(link: RoutedLink): void;
  /**
   * The roads that touch a box, whole from junction to junction, and the first link of every other arm of those
   * junctions. What lies beyond is a short straight stand-in with an open end. It routes whatever it lacks.
   */
  roadsIn(box: Box): RoadFragment;
}

/** How the links are dressed. */
export interface RoadStyle {
  roads: Record<RoadRank, Partial<Road>>;
  profiles: World['profiles'];
}

/** Covers a road's width, its verges, and the bulb of a dead end. */
const ROADSIDE_M = 25;
/** A line of sites with no junction may go on for ever. */
const MOST_LINKS_OF_RUN = 24;

/** A network whose links have routes. */
export class RoutedNetwork implements RoadNetwork {
  readonly routes: Routes;
  readonly #style: RoadStyle;

  constructor(routes: Routes, style: RoadStyle) {
    this.routes = routes;
    this.#style = style;
  }

  linksFor(box: Box): LinkRequest[] {
    return this.#withContext(this.routes.linksNear(grown(box, ROADSIDE_M)));
  }

  routeLink(request: LinkRequest): RoutedLink {
    return { id: request.id, outcomes: this.routes.outcomesOf(request) };
  }

  has(id: string): boolean {
    return this.routes.has(id);
  }

  supply({ id, outcomes }: RoutedLink): void {
    this.routes.supply(id, outcomes);
  }

  roadsIn(box: Box): RoadFragment {
    const links = this.#withContext(this.touching(box));
    const fragment = this.fragmentOf(links);
    const ids = new Set(links.map(({ id }) => id));
    for (const site of links.flatMap(({ ends }) => ends)) {
      for (const { link } of this.routes.router.layout.armsAt(site)) {
        if (!ids.has(link.id)) this.#addStub(fragment, link, site, 'open');
      }
    }
    return fragment;
  }

  /** The links whose roads touch a box, and those that have none but might have. */
  touching(box: Box): Link[] {
    const wide = grown(box, ROADSIDE_M);
    return this.routes.linksNear(wide).filter((link) => {
      const course = this.routes.of(link);
      return !course.route || (boxesMeet(course.box, wide) && course.points.some((point) => inBox(wide, point)));
    });
  }

  fragmentOf(links: readonly Link[], isWanted: (site: Site) => boolean = () => true): RoadFragment {
    const fragment = emptyFragment(this.#style.profiles);
    for (const link of links) {
      const { route, failure } = this.routes.of(link);
      if (route) {
        addRoute(fragment, link.id, route, link.ends, this.roadOf(link));
        continue;
      }
      fragment.diagnostics.push(failure);
      // The other roads of its sites were laid to meet it, so it begins, and ends in a place to turn.
      const { router } = this.routes;
      for (const site of link.ends.filter(isWanted)) {
        const isMet = router.layout.armsAt(site).length > 1;
        if (isMet && router.isStubAllowed(link, site)) this.#addStub(fragment, link, site, 'cul-de-sac');
      }
    }
    return fragment;
  }

  roadOf(link: Link): Partial<Road> {
    return this.#style.roads[rankOf(this.routes.router.layout, link)];
  }

  #addStub(fragment: RoadFragment, link: Link, site: Site, end: DeadEnd): void {
    const id = `${link.id}.${end === 'open' ? 'arm' : 'stub'}-${site.id === link.ends[0].id ? 'from' : 'to'}`;
    const lengthM = end === 'open' ? Math.min(ARM_M, distance(...link.ends) / 4) : undefined;
    const stub = this.routes.router.stubOf(link, site, lengthM);
    addRoute(fragment, id, stub, [site, { id: `${id}:end`, end }], this.roadOf(link));
  }

  /** Adds the rest of each link's run, and then the other arms at its ends, so that a run is the same from any box. */
  #withContext(first: readonly Link[]): Link[] {
    const links = new Map(first.map((link) => [link.id, link]));
    let ends = first.flatMap((link) => link.ends);
    for (let step = 0; step < MOST_LINKS_OF_RUN && ends.length > 0; step++) {
      const joints = ends.map((site) => this.#begunAt(site)).filter((arms) => arms.length === 2);
      const added = joints.flat().filter((link) => !links.has(link.id));
      for (const link of added) links.set(link.id, link);
      ends = added.flatMap((link) => link.ends);
    }
    for (const site of [...links.values()].flatMap((link) => link.ends)) {
      for (const { link } of this.routes.router.layout.armsAt(site)) links.set(link.id, link);
    }
    return [...links.values()].sort(byId);
  }

  /** The links that have some road at a site, be it only a stub. */
  #begunAt(site: Site): Link[] {
    const { router } = this.routes;
    return router.layout.armsAt(site).flatMap(({ link }) => (router.isStubAllowed(link, site) ? link : []));
  }
}

/** The network of a landscape. One whose roads need no routing, or that has none, asks for no links. */
export function roadNetworkOf({ roads }: { roads: Roads | undefined }): RoadNetwork {
  return (
    roads?.network ?? {
      linksFor: () => [],
      routeLink: ({ id }) => ({ id, outcomes: [] }),
      has: () => true,
      supply: () => undefined,
      roadsIn: (box) => roads?.within(box) ?? emptyFragment(undefined),
    }
  );
}
