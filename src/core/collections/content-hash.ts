// Results are remembered under a hash of what they were made from. The hash walks plain data directly: writing it out
// for a hashing library would cost more than the hash itself, and could not skip the objects that were seen before.

/** Two lanes of MurmurHash3's 32-bit mix, with different seeds and multipliers. */
type Digest = readonly [low: number, high: number];

const digests = new WeakMap<object, Digest>();
/** An object that takes fewer words than this to hash is hashed again each time, which is cheaper than remembering it. */
const LEAST_REMEMBERED_WORDS = 48;

const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);
const TAGS = { undefined: 1, null: 2, boolean: 3, number: 5, string: 6, list: 7, record: 8, map: 9, bytes: 10 };

/** The two lanes, and how many words have gone into them. */
const state = new Int32Array(3);

function addWord(word: number): void {
  const a = Math.imul(word, 0xcc9e2d51);
  const b = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const low = state[0] ^ Math.imul((a << 15) | (a >>> 17), 0x1b873593);
  const high = state[1] ^ Math.imul((b << 17) | (b >>> 15), 0xc2b2ae35);
  state[0] = Math.imul((low << 13) | (low >>> 19), 5) + 0xe6546b64;
  state[1] = Math.imul((high << 19) | (high >>> 13), 5) + 0x561ccd1b + state[0];
  state[2]++;
}

function addText(text: string): void {
  addWord(text.length);
  for (let i = 0; i < text.length; i += 2)
    addWord(text.charCodeAt(i) | ((i + 1 < text.length ? text.charCodeAt(i + 1) : 0) << 16));
}

function addBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
  const view = new DataView(buffer, byteOffset, byteLength);
  let at = 0;
  addWord(TAGS.bytes);
  addWord(byteLength);
  for (; at + 4 <= byteLength; at += 4) addWord(view.getInt32(at, true));
  for (; at < byteLength; at++) addWord(view.getUint8(at));
}

function addContents(value: object): void {
  if (Array.isArray(value)) {
    addWord(TAGS.list);
    for (const item of value) add(item);
  } else if (ArrayBuffer.isView(value)) addBytes(value);
  else if (value instanceof Map || value instanceof Set) {
    addWord(TAGS.map);
    for (const entry of value) add(entry);
  } else {
    addWord(TAGS.record);
    for (const key in value) {
      const item: unknown = value[key as keyof object];
      if (item === undefined) continue;
      addText(key);
      add(item);
    }
  }
}

/** An object goes in as its own digest, so that it makes no difference whether that was remembered. */
function addObject(value: object): void {
  const known = digests.get(value);
  let low = known?.[0] ?? 0;
  let high = known?.[1] ?? 0;
  if (!known) {
    const outerLow = state[0];
    const outerHigh = state[1];
    const startWords = state[2];
    state[0] = 0x9747b28c;
    state[1] = 0x2545f491;
    addContents(value);
    low = state[0];
    high = state[1];
    if (((state[2] - startWords) | 0) >= LEAST_REMEMBERED_WORDS) digests.set(value, [low, high]);
    state[0] = outerLow;
    state[1] = outerHigh;
  }
  addWord(low);
  addWord(high);
}

function add(value: unknown): void {
  if (typeof value === 'number') {
    float[0] = value;
    addWord(TAGS.number);
    addWord(floatWords[0]);
    addWord(floatWords[1]);
  } else if (typeof value === 'string') {
    addWord(TAGS.string);
    addText(value);
  } else if (typeof value === 'boolean') addWord(TAGS.boolean + Number(value));
  else if (value === undefined || value === null) addWord(value === null ? TAGS.null : TAGS.undefined);
  else if (typeof value === 'object') addObject(value);
  else throw new TypeError(`A ${typeof value} is not plain data, and has no content hash.`);
}

/**
 * A name for plain data without cycles: the same for equal content, and otherwise different but for one chance in 2⁶⁴.
 * Large objects are hashed once and then known by their identity, so nothing that was hashed may be changed in place.
 * The order of keys counts. It is not proof against someone who seeks a collision.
 */
export function contentHash(value: object): string {
  state[0] = state[1] = 0;
  addObject(value);
  return String.fromCharCode(state[0], state[0] >>> 16, state[1], state[1] >>> 16);
}
