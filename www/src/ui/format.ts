import type { Estimate } from "nqueens-wasm";

/** 14772512 becomes ["14", "772", "512"]. */
export function digitGroups(value: bigint | number): string[] {
  return String(value).split(/(?=(?:\d{3})+$)/);
}

export function formatInteger(value: bigint | number): string {
  return digitGroups(value).join(",");
}

/** At most four characters, to fit a square: 950, 1.2k, 34M. */
export function formatCompact(value: bigint | number): string {
  let scaled = Number(value);
  let thousands = 0;
  for (; scaled >= 999.5; thousands++) scaled /= 1000;
  const digits = scaled < 9.95 ? Number(scaled.toFixed(1)) : Math.round(scaled);
  return `${digits}${" kMBTP".charAt(thousands).trim()}`;
}

export function plural(count: bigint | number, noun: string): string {
  return `${formatInteger(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/** A measured time, to about two digits. */
export function formatTime(seconds: number): string {
  const short = (value: number): string => value.toFixed(value < 9.95 ? 1 : 0);
  if (seconds < 0.0001) return "< 0.1 ms";
  if (seconds < 0.9995) return `${short(seconds * 1000)} ms`;
  if (seconds < 120) return `${short(seconds)} s`;
  if (seconds < 7200) return `${short(seconds / 60)} min`;
  return `${short(seconds / 3600)} h`;
}

/** A predicted time, with no more precision than a prediction has. */
export function formatWait(seconds: number): string {
  if (seconds < 90) return plural(Math.max(1, Math.round(seconds)), "second");
  if (seconds < 90 * 60) return plural(Math.round(seconds / 60), "minute");
  if (seconds < 48 * 3600) return plural(Math.round(seconds / 3600), "hour");
  const rough = (value: number): number => Math.round(Number(value.toPrecision(2)));
  const days = seconds / 86400;
  return days < 730 ? plural(rough(days), "day") : plural(rough(days / 365), "year");
}

/** A share as a percentage, rounded down so that unfinished work never reads 100%. The start of a count of months still shows. */
export function formatPercent(fraction: number): string {
  const places = Math.min(5, fraction >= 0.1 || fraction === 0 ? 0 : -Math.floor(Math.log10(fraction)) - 1);
  return `${Math.floor(fraction * 10 ** (places + 2)) / 10 ** places}%`;
}

/** "a", "a and b", "a, b and c". */
export function formatList(items: readonly string[]): string {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} and ${items.slice(-1).join("")}`;
}

export function superscript(power: number): string {
  return String(power).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
}

/** Whether the error is too large for a ± to mean anything. Only the order of magnitude is then given. */
export function isRough({ relativeError }: Estimate): boolean {
  return relativeError >= 0.5;
}

/** "≈ 2.46 × 10⁴⁴ ± 3%", or "very roughly 10⁴⁴". */
export function formatEstimate(estimate: Estimate): string {
  const { log10, relativeError } = estimate;
  if (isRough(estimate)) {
    const power = Math.max(0, Math.round(log10));
    return `very roughly ${power < 3 ? 10 ** power : `10${superscript(power)}`}`;
  }
  // Rounding may carry into the power, as 9.996 does.
  const [digits, carry] = (10 ** (log10 % 1)).toExponential(2).split("e");
  const power = Math.trunc(log10) + Number(carry);
  const value = power < 3 ? Number((10 ** log10).toPrecision(3)) : `${digits} × 10${superscript(power)}`;
  const percent = Math.max(0.1, relativeError * 100);
  return `≈ ${value} ± ${percent.toFixed(percent < 0.95 ? 1 : 0)}%`;
}

/** How a time compares with the one that it should beat: "3.2×", or "40× slower". */
export function formatGain(seconds: number, toBeat: number): string {
  const ratio = Math.max(toBeat / seconds, seconds / toBeat);
  const times = `${ratio.toFixed(ratio < 9.95 ? 1 : 0)}×`;
  return seconds > toBeat && ratio >= 1.05 ? `${times} slower` : times;
}

/** What a visitor typed, cut short enough for a message. */
export function quote(text: string, most = 20): string {
  return `“${text.length > most ? `${text.slice(0, most)}…` : text}”`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/** A short code for a text. Saved parts are stored under such codes, so the rule must never change. */
export function fingerprint(text: string): string {
  return [...text]
    .reduce((sum, letter) => (Math.imul(sum, 131) + letter.charCodeAt(0)) >>> 0, 0)
    .toString(36);
}
