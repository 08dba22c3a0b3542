// The limits for cars where no sign stands. They are for games, and no legal advice.
import { KMH, MPH } from './tag-values.ts';

/** A country's limits in m/s. `dual` is for divided roads and motor roads out of town. */
export type SpeedLaw = Record<'urban' | 'rural' | 'dual' | 'motorway' | 'livingStreet' | 'unit', number>;

/**
 * The limits for town, country, divided road and motorway, then where they hold. Where states differ, it is the
 * commonest.
 */
const IN_KMH = `
  50 90 110 130  CZ HR HU IT SI LU GR LT
  50 100 100 130 AT DE
  50 80 110 130  FR
  50 90 90 130   SK UA
  50 90 100 130  RO RS MK
  50 80 100 130  NL BA ME
  50 80 80 130   DK
  50 80 100 120  CH
  50 80 80 120   FI
  50 80 80 80    LI FO
  50 80 80 110   NO
  50 70 90 110   SE
  50 90 120 120  BE BE-WAL ES
  50 70 120 120  BE-VLG
  30 70 120 120  BE-BRU
  50 90 120 140  BG
  50 90 100 140  PL
  50 90 100 120  PT
  50 90 90 120   AD
  50 90 110 120  TR
  50 90 90 110   EE LV MD
  40 80 90 110   AL
  50 80 100 120  IE
  50 90 90 90    IS
  50 80 80 100   CY
  50 80 80 80    MT
  50 50 70 70    MC
  50 70 70 70    SM
  60 90 90 110   RU BY AM AZ GE KG TJ TM
  60 100 110 140 KZ
  60 100 100 110 UZ
  50 80 90 110   IL
  60 100 120 120 ZA NA
  60 80 120 120  BW
  50 100 100 110 KE
  60 100 100 120 MA
  60 90 90 100   EG
  50 90 110 110  TN
  50 80 100 120  DZ
  50 100 100 110 AU
  50 100 100 100 NZ
  50 80 100 100  CA CA-ON CA-BC
  50 90 100 100  CA-QC
  50 90 110 110  MX
  40 110 120 130 AR
  60 100 110 110 BR
  50 100 120 120 CL
  50 90 120 120  CO
  45 90 90 110   UY
  50 90 100 100  PE EC
  50 70 100 120  CN
  50 60 60 100   JP
  50 60 80 100   KR
  50 60 90 100   TW
  50 70 80 100   HK
  50 50 70 90    SG
  60 90 90 110   MY
  60 90 90 120   TH
  50 80 90 120   VN
  50 80 80 100   ID
  40 80 80 100   PH
  50 70 100 120  IN
`;
const IN_MPH = `
  30 60 70 70 GB UK GB-ENG GB-SCT GB-NIR
  20 60 70 70 GB-WLS
  25 55 55 65 US PR
`;
const ELSEWHERE = [50, 90, 110, 130];
const LIVING_STREET_KMH: Record<string, number> = { AT: 7, DE: 7, SE: 7, NO: 7, DK: 15, NL: 15, HR: 7, SI: 10 };
const USUAL_LIVING_STREET_KMH = 20;

const rowsOf = (table: string, unit: number) =>
  table
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/ +/))
    .flatMap((words) => words.slice(4).map((code) => [code, { unit, limits: words.slice(0, 4).map(Number) }] as const));

const LAWS = new Map([...rowsOf(IN_KMH, KMH), ...rowsOf(IN_MPH, MPH)]);

/** `code` is a country's, or a region's such as "BE-VLG". */
export function speedLawOf(code: string): SpeedLaw {
  const country = code.slice(0, 2);
  const { unit, limits } = LAWS.get(code) ?? LAWS.get(country) ?? { unit: KMH, limits: ELSEWHERE };
  const [urban, rural, dual, motorway] = limits.map((limit) => limit * unit);
  return {
    urban,
    rural,
    dual,
    motorway,
    livingStreet: (LIVING_STREET_KMH[country] ?? USUAL_LIVING_STREET_KMH) * KMH,
    unit,
  };
}
