/** Outlines on a square of 24. */
const PATHS = {
  select: 'M6 3l13 9-6 1.5 3.5 6-2.5 1.5-3.5-6L6 19z',
  road: 'M8 3 4 21M16 3l4 18M12 4v3M12 10.5v3M12 17v3',
  route: 'M5 17a2 2 0 1 0 .01 0M19 3a2 2 0 1 0 .01 0M7 19h9a3.5 3.5 0 0 0 0-7H8a3.5 3.5 0 0 1 0-7h9',
  roundabout: 'M12 7a5 5 0 1 0 .01 0M12 2v5M12 17v5M2 12h5M17 12h5',
  cliff: 'M2 7h9l1 4 2 2v3l2 3h6M6 7v4M9 12v4',
  spot: 'M2 20l7-11 4 6 2-3 7 8zM9 3v2',
  area: 'M3 8q3-3 6 0t6 0 6 0M3 13q3-3 6 0t6 0 6 0M3 18q3-3 6 0t6 0 6 0',
  block: 'M3 21V11l5-4 5 4v10M13 21V4h8v17M2 21h20M17 8v1M17 13v1M8 15v2',
  ribbon: 'M2 17C9 17 9 4 22 4v5C11 9 11 22 2 22z',
  hole: 'M2 8h7v8H2M22 8h-7v8h7M12 4v3M12 10.5v3M12 17v3',
  marker: 'M6 22V3l13 5-13 5',
  underlay: 'M3 4h18v16H3zM3 17l6-6 5 5 3-2 4 3M16 8.5v.01',
  junction: 'M12 22V11M12 11 5 5M12 11l7-6M5 10V5h5M19 10V5h-5',
  way: 'M12 3a1.6 1.6 0 1 0 .01 0M8 21l3-7 3 3v4M7 12l2-3 3-.5-1 5.5M12 8.5l2 3 3 1',
  strip: 'M2 9h20v4H2zM6 13v6M12 13v6M18 13v6',
  building: 'M3 11l9-7 9 7M5 10v10h14V10M10 20v-6h4v6',
  object: 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9',
  place: 'M4 4h16v16H4zM10 17V8h3a2.5 2.5 0 0 1 0 5h-3',
  row: 'M5 20V6l1.5-2L8 6v14M16 20V6l1.5-2L19 6v14M2 10h20M2 16h20',
  plus: 'M12 5v14M5 12h14',
  shown: 'M2 12q10-13 20 0-10 13-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0',
  hidden: 'M2 10q10 11 20 0M5 13l-2 3M12 15.5V19M19 13l2 3',
  locked: 'M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3',
  unlocked: 'M6 11h12v9H6zM8.5 11V7a3.5 3.5 0 0 1 7 0',
  undo: 'M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
  redo: 'M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3',
  close: 'M6 6l12 12M18 6 6 18',
  up: 'M6 14l6-6 6 6',
  down: 'M6 10l6 6 6-6',
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
