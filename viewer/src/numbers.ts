// Numbers as text.

/** The power of ten of the last digit that is worth showing at this resolution. */
export function lastPlace(resolution: number): number {
  return Math.floor(Math.log10(resolution) + 1e-9);
}

/** Rounded to a multiple of 10 ** place, or finer. */
export function toPlace(value: number, place: number): string {
  if (Math.abs(value) < 10 ** place / 2) return place < 0 && place >= -9 ? (0).toFixed(-place) : "0";
  if (place >= -9 && place <= 4) return value.toFixed(Math.max(0, -place));
  const digits = Math.floor(Math.log10(Math.abs(value))) - place;
  return value.toExponential(Math.min(Math.max(digits, 0), 20)).replace("e+", "e");
}

/** To one digit, and never too small. */
export function roundedUp(value: number): string {
  const place = lastPlace(value);
  return toPlace(Math.ceil(value / 10 ** place) * 10 ** place, place);
}

export function short(value: number): string {
  const rounded = Number(value.toPrecision(3));
  const plain = Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e6;
  return plain ? String(rounded) : rounded.toExponential().replace("e+", "e");
}

/** At most about `most` round values from `low` to `high`. */
export function ticks(low: number, high: number, most: number): { values: number[]; labels: string[] } {
  const least = (high - low) / most;
  const step = ([1, 2, 5].find((lead) => lead * 10 ** lastPlace(least) >= least) ?? 10) * 10 ** lastPlace(least);
  const first = Math.ceil(low / step - 1e-9);
  const values = Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, i) => (first + i) * step);
  return { values, labels: values.map((value) => toPlace(value, lastPlace(step))) };
}
