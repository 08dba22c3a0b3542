import { findContacts } from '../../roads/conflicts/contacts.ts';
import { LanePaths, PathPose } from '../../roads/conflicts/lane-paths.ts';
import { topologyOf } from '../../roads/conflicts/topology.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { DRIVABLE } from './drivable.ts';
import { type FaultLog, ownerOf } from './fault.ts';

/** A body of no length sweeps a strip with square ends, so a car that has entered a junction is that junction's concern. */
const STRIP = { lengthM: 0, widthM: 2 * DRIVABLE.halfTrackM };

/** Logs each place where cars on two lanes could meet, and no junction says who goes first. */
export function findUnorderedMeetings(lanes: readonly Lane[], log: FaultLog): void {
  const { next, joints } = topologyOf(lanes);
  const paths = new LanePaths(lanes, joints);
  const pose = new PathPose();
  for (const contact of findContacts(paths, next, [...lanes.keys()], STRIP)) {
    const [lane, other] = [lanes[contact.lane], lanes[contact.other]];
    if (lane.junction !== undefined && lane.junction === other.junction) continue;
    const { x, y, z } = paths.poseAt(contact.lane, (contact.fromM + contact.toM) / 2, pose);
    log.lane = lane;
    log.add('lanes-meet', x, y, z, undefined, { surface: 'road', owner: ownerOf(other) });
  }
}
