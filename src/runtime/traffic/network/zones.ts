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
    const offsetM = links.offsetM[link];
    return { offsetM, part: fromM - offsetM > links.bayToM[link] ? exitOf(link) : entryOf(link) };
  };
  const zones = [...contacts, ...contacts.map(mirrored)].map((contact) => {
    const own = partAt(contact.lane, contact.fromM, contact.toM);
    const other = partAt(contact.other, contact.otherFromM, contact.otherToM);
    return { contact, own, other };
  });
  zones.sort((a, b) => a.own.part - b.own.part);
  const first = new Int32Array(2 * links.count + 1);
  for (const { own } of zones) first[own.part + 1]++;
  for (let part = 1; part < first.length; part++) first[part] += first[part - 1];
  return {
    first,
    fromM: Float32Array.from(zones, ({ contact, own }) => contact.fromM - own.offsetM),
    toM: Float32Array.from(zones, ({ contact, own }) => contact.toM - own.offsetM),
    otherPart: Int32Array.from(zones, ({ other }) => other.part),
    otherFromM: Float32Array.from(zones, ({ contact, other }) => contact.otherFromM - other.offsetM),
    otherToM: Float32Array.from(zones, ({ contact, other }) => contact.otherToM - other.offsetM),
    leadM: Float32Array.from(zones, ({ contact, own, other }) => contact.minLeadM - own.offsetM + other.offsetM),
    yields: Uint8Array.from(zones, ({ contact }) =>
      lanes[contact.lane].yieldsTo?.includes(lanes[contact.other].id) ? 1 : 0,
    ),
  };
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
