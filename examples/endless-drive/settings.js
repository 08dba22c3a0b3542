// What the address asks for, and the records that the browser keeps.

/** The usual value of each setting, its least and its most. */
const SETTINGS = {
  seed: [1, 0, 2 ** 32 - 1],
  minutes: [30, 0.1, 1440],
  reach: [1400, 400, 4000],
  x: [0, -9e6, 9e6],
  z: [0, -9e6, 9e6],
};

export function settingsOf(search) {
  const entries = Object.entries(SETTINGS).map(([name, [usual, least, most]]) => {
    const text = new URLSearchParams(search).get(name);
    const value = text === null ? usual : Number(text.trim() || Number.NaN);
    if (value >= least && value <= most && (name !== 'seed' || Number.isInteger(value))) return [name, value];
    throw new Error(
      `In the address, ${name} is "${text}". Give a ${name === 'seed' ? 'whole ' : ''}number from ${least} to ${most}.`,
    );
  });
  return Object.fromEntries(entries);
}

/** The best distance in one world and time. It is read anew each time, since another tab may have beaten it. */
export function recordOf(storage, { seed, minutes }) {
  const key = `best distance in ${minutes} minutes${seed === SETTINGS.seed[0] ? '' : `, seed ${seed}`}`;
  const bestM = () => Number(storage.getItem(key)) || 0;
  return {
    bestM,
    /** Says whether it is a new record. */
    offer(distanceM) {
      const isRecord = distanceM > bestM();
      if (isRecord) storage.setItem(key, distanceM);
      return isRecord;
    },
  };
}
