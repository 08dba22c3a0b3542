import type { LaneContact } from '../../../roads/conflicts/contacts.ts';
import type { Lane } from '../../../world/built/lanes.ts';
import { entryOf, exitOf, type Links, linkAt } from './links.ts';

/** Contacts as each side sees them, by part of a link. Distances are from the start of the link in question. */
export interface ConflictZones {
  /** The zones of part `p` are `first[p]` up to `first[p + 1]`. */
  first: Int32Array;
  fromM: Float32Array;
  toM: Float32Array;
  otherPart: Int32Array;
  otherFromM: Float32Array;
  otherToM: Float32Array;
  /** Behind a car at `d` on the other link, ours is safe up to `d + leadM`, even inside the zone. */
  leadM: Float32Array;
  yields: Uint8Array;
}

export function zonesOf(contacts: readonly LaneContact[], links: Links, lanes: readonly Lane[]): ConflictZones {
  const partAt = (lane: number, fromM: number, toM: number) => {
    const link = linkAt(links, lane, (fromM + toM) / 2);
    return fromM - links.offsetM[link] > links.bayToM[link] ? exitOf(link) : entryOf(link);
  };
  const sides = contacts.concat(contacts.map(mirrored));
  const parts = new Int32Array(sides.map(({ lane, fromM, toM }) => partAt(lane, fromM, toM)));
  const first = new Int32Array(2 * links.count + 1);
  for (const part of parts) first[part + 1]++;
  for (let part = 1; part < first.length; part++) first[part] += first[part - 1];
  const floats = () => new Float32Array(sides.length);
  const zones = {
    ...{ first, fromM: floats(), toM: floats(), otherFromM: floats(), otherToM: floats(), leadM: floats() },
    ...{ otherPart: new Int32Array(sides.length), yields: new Uint8Array(sides.length) },
  };
  const filled = first.slice();
  sides.forEach((contact, i) => {
    const [zone, otherPart] = [filled[parts[i]]++, parts[(i + contacts.length) % sides.length]];
    const [offsetM, otherOffsetM] = [links.offsetM[parts[i] >> 1], links.offsetM[otherPart >> 1]];
    zones.fromM[zone] = contact.fromM - offsetM;
    zones.toM[zone] = contact.toM - offsetM;
    zones.otherPart[zone] = otherPart;
    zones.otherFromM[zone] = contact.otherFromM - otherOffsetM;
    zones.otherToM[zone] = contact.otherToM - otherOffsetM;
    zones.leadM[zone] = contact.minLeadM - offsetM + otherOffsetM;
    zones.yields[zone] = lanes[contact.lane].yieldsTo?.includes(lanes[contact.other].id) ? 1 : 0;
  });
  return zones;
}

const mirrored = (contact: LaneContact): LaneContact => ({
  lane: contact.other,
  fromM: contact.otherFromM,
  toM: contact.otherToM,
  other: contact.lane,
  otherFromM: contact.fromM,
  otherToM: contact.toM,
  minLeadM: -contact.maxLeadM,
  maxLeadM: -contact.minLeadM,
});
