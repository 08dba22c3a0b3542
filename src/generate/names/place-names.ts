import type { Random } from '../../core/random/random.ts';

const words = (text: string) => text.split(' ');

const TOWN_STARTS = words('Alder Ash Brad Clay Elm Fair Har King Lang Mar Nor Oak Red Stan Thorn Wel Whit Win');
const TOWN_ENDS = words('bury by combe field ford ham ley mere stead ton wick worth');
const TRADES = words(
  'Abbey Baker Bell Bridge Castle Chapel Church Cooper Corn Crown Foundry Guild King Market Mason Mill Queen School Station Tanner Union Weaver Well',
);
const NATURE = words(
  'Alder Ash Beech Birch Bramble Cedar Cherry Chestnut Clover Elm Fern Finch Hawthorn Hazel Heather Heron Holly Larch Lark Laurel Linden Maple Meadow Oak Orchard Poplar Rowan Spring Thistle Willow Wren Yew',
);
const QUALIFIERS = words('Upper Lower Old New North South East West');
const TRIES = 12;

export const townName = (random: Random) => random.pick(TOWN_STARTS) + random.pick(TOWN_ENDS);

const NAMERS = {
  main: (random: Random) => `${townName(random)} Road`,
  centre: (random: Random) => `${random.pick(TRADES)} ${random.pick(words('Street Street Lane Row'))}`,
  homes: (random: Random) => `${random.pick(NATURE)} ${random.pick(words('Avenue Drive Way Road Grove'))}`,
  close: (random: Random) => `${random.pick(NATURE)} ${random.pick(words('Close Court Gardens Place'))}`,
};

/** Gives out street names, none twice until a large town has used them up. */
export function streetNamer(random: Random): (kind: keyof typeof NAMERS) => string {
  const taken = new Set<string>();
  return (kind) => {
    let name = NAMERS[kind](random);
    for (let tries = 1; taken.has(name) && tries < TRIES; tries++) {
      name = `${tries > TRIES / 2 ? `${random.pick(QUALIFIERS)} ` : ''}${NAMERS[kind](random)}`;
    }
    taken.add(name);
    return name;
  };
}
