import { distance } from '../../core/geometry/vector.ts';
import type { PlannedJunction } from '../../roads/junctions/planned-junction.ts';
import { type Arm, alongArm, armPose } from '../../roads/run.ts';
import type { Junction } from '../../world/built/lanes.ts';
import { element } from './element.ts';
import type { Numbering, Segment } from './segments.ts';
import { lanesAtEnd } from './slices.ts';

/** A traffic light or a sign at the end of a road. */
export interface Signal {
  id: number;
  segment: Segment;
  isLight: boolean;
  xml: string;
}

/** The German catalogue is the one that readers know, whatever the country. */
const KINDS = {
  light: { country: 'OpenDRIVE', type: '1000001', dynamic: 'yes', height: 0.9, width: 0.3 },
  stop: { country: 'DE', type: '206', dynamic: 'no', height: 0.75, width: 0.75 },
  'give-way': { country: 'DE', type: '205', dynamic: 'no', height: 0.75, width: 0.85 },
};
const FROM_EDGE_M = 0.6;
const ABOVE_ROAD_M = 2.2;

export function signalsOf(planned: PlannedJunction, junction: Junction, numbering: Numbering): Signal[] {
  return planned.arms.flatMap((arm) => {
    const kind = junction.control === 'signals' ? 'light' : signAt(arm, junction);
    const segment = numbering.segmentAt(arm);
    const laneIds = lanesAtEnd(segment, arm.atEnd, arm.atEnd).map((lane) => lane.id);
    if (!kind || laneIds.length === 0) return [];
    const id = numbering.nextId();
    const alongM = alongArm(arm, arm.setbackM);
    const place = {
      s: alongM - segment.fromM,
      t: Math.sign(laneIds[0]) * (arm.run.halfWidthAt(alongM) + FROM_EDGE_M),
      zOffset: ABOVE_ROAD_M,
      orientation: arm.atEnd ? '+' : '-',
    };
    const validity = element('validity', { fromLane: Math.min(...laneIds), toLane: Math.max(...laneIds) });
    const xml = element('signal', { id, name: kind, ...place, ...KINDS[kind], subtype: -1 }, [validity]);
    return [{ id, segment, isLight: kind === 'light', xml }];
  });
}

function signAt(arm: Arm, { arms }: Junction) {
  const mouth = armPose(arm, arm.setbackM);
  return arms.find(({ road, at: [x, , z] }) => road === arm.road.id && distance({ x, z }, mouth) < 1e-3)?.sign;
}
