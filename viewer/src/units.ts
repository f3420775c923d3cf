export type UnitSystem = "SI" | "US";

export interface Unit {
  symbol: string;
  /** In SI units. */
  size: number;
}

/** An SI symbol, with its exponents of length, mass, time, angle, temperature and current. */
export interface Measure {
  unit: string;
  dimension: number[];
}

export const length: Measure = { unit: "m", dimension: [1, 0, 0, 0, 0, 0] };
export const speed: Measure = { unit: "m/s", dimension: [1, 0, -1, 0, 0, 0] };
export const energy: Measure = { unit: "J", dimension: [2, 1, -2, 0, 0, 0] };

const foot = 0.3048;
const pound = 0.45359237;
const poundForce = pound * 9.80665;

const customary = new Map<string, Unit>([
  ["1,0,0,0,0,0", { symbol: "ft", size: foot }],
  ["2,0,0,0,0,0", { symbol: "ft²", size: foot ** 2 }],
  ["3,0,0,0,0,0", { symbol: "ft³", size: foot ** 3 }],
  ["1,0,-1,0,0,0", { symbol: "ft/s", size: foot }],
  ["1,0,-2,0,0,0", { symbol: "ft/s²", size: foot }],
  ["0,1,0,0,0,0", { symbol: "lb", size: pound }],
  ["-3,1,0,0,0,0", { symbol: "lb/ft³", size: pound / foot ** 3 }],
  ["1,1,-1,0,0,0", { symbol: "lbf s", size: poundForce }],
  ["1,1,-2,0,0,0", { symbol: "lbf", size: poundForce }],
  ["2,1,-2,0,0,0", { symbol: "ft lbf", size: foot * poundForce }],
  ["2,1,-2,-1,0,0", { symbol: "lbf ft", size: foot * poundForce }],
  ["2,1,-3,0,0,0", { symbol: "hp", size: 550 * foot * poundForce }],
  ["-1,1,-2,0,0,0", { symbol: "psi", size: poundForce / (foot / 12) ** 2 }],
]);

/** What has no customary unit stays in SI. */
export function unitOf(measure: Measure, system: UnitSystem): Unit {
  const si = { symbol: measure.unit.replaceAll("^2", "²").replaceAll("^3", "³"), size: 1 };
  return system === "US" ? (customary.get(measure.dimension.join()) ?? si) : si;
}
