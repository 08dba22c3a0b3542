import { hashOf, Random } from '../../core/random/random.ts';

/** What a place is named after. */
export type Namesake = 'coast' | 'river' | 'hill' | 'forest' | 'plain';

type Tongue = Record<'stems' | 'realms' | Namesake, string>;

/** Each realm names its places in one of these tongues, so that they sound alike. Lists are separated by spaces. */
const TONGUES: Tongue[] = [
  {
    stems:
      'Alder Ash Bram Brack Cald Carr Dun Elm Fen Gild Hart Hazel Kings Lang Marl Nether Oak Raven Red Stan Thorn Wen Whit Wil Yar',
    realms: 'mark shire reach march',
    coast: 'haven mouth port wick sea',
    river: 'ford bridge brook beck well',
    hill: 'bury crag don fell combe',
    forest: 'wood hurst holt ley den',
    plain: 'ton field stead ham worth',
  },
  {
    stems:
      'Alta Bella Cala Casa Cor Dora Fior Gala Lago Luna Mira Monte Nova Oli Pal Pietra Rosa Sera Sol Terra Tor Val Ver Villa Vista',
    realms: 'via ria nia lia',
    coast: 'mare marina porto cala riva',
    river: 'ponte fonte rio guado vena',
    hill: 'rocca monte sasso cima colle',
    forest: 'selva bosco pino lauro fronda',
    plain: 'campo prato nella tella piana',
  },
  {
    stems:
      'Ask Berg Bjarn Eld Esk Frey Grim Hald Hav Ing Jarl Kvern Lind Myr Nord Orm Ravn Sand Skar Sol Stav Tor Ulv Vest Vind',
    realms: 'land heim gard rike',
    coast: 'vik havn nes sund fjord',
    river: 'foss bro bekk elv os',
    hill: 'borg fjell hammer tind haug',
    forest: 'lund skog holt mark ved',
    plain: 'by stad tun dal voll',
  },
  {
    stems:
      'Aber Ard Bal Bryn Caer Car Dal Drum Glas Glen Inver Kil Kin Lan Lis Mor Pen Pol Ros Strath Tal Tre Tul Ty Wyn',
    realms: 'wen dor ain more',
    coast: 'porth mara lyn morva traeth',
    river: 'avon pont linn dour ryd',
    hill: 'craig tor dinas ben carn',
    forest: 'coed derry kelly darra quil',
    plain: 'garth mellin vean dre rowan',
  },
];

const TRIES = 40;

/** Joins two parts of a name, and drops a letter where they would be hard to say. */
const joined = (stem: string, ending: string) =>
  stem.at(-1) === ending[0] || (/[aeiou]$/.test(stem) && /^[aeiou]/.test(ending))
    ? stem.slice(0, -1) + ending
    : stem + ending;

/** Makes up names, each only once. */
export class Namer {
  readonly #random: Random;
  readonly #firstTongue: number;
  readonly #names = new Set<string>();
  readonly #stems = new Set<string>();

  constructor(seed: number) {
    this.#random = new Random(hashOf('names', seed));
    this.#firstTongue = this.#random.int(TONGUES.length);
  }

  /** Makes the name of a realm, or of a place in it that lies by some feature. */
  name(realm: number, kind: Namesake | 'realms'): string {
    const tongue = TONGUES[(this.#firstTongue + realm) % TONGUES.length];
    for (let tries = 0; ; tries++) {
      const [stem, ending] = [tongue.stems, tongue[kind]].map((list) => this.#random.pick(list.split(' ')));
      // Stems repeat only once they run short, and numbers come only once names do.
      const name = joined(stem, ending) + (tries < 2 * TRIES ? '' : ` ${tries - 2 * TRIES + 2}`);
      if (this.#names.has(name) || stem.toLowerCase() === ending || (tries < TRIES && this.#stems.has(stem))) continue;
      this.#names.add(name);
      this.#stems.add(stem);
      return name;
    }
  }
}
