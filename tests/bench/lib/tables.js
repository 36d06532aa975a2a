// Markdown for results.

/** To three digits. */
export function figure(value) {
  if (!Number.isFinite(value)) return '–';
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

export const whole = (value) => value.toLocaleString('en-US');

/** A result's value, or another of its numbers, with its fault. */
export function cell(result, value = result.value) {
  return result.fault ? `${figure(value)} ✗ ${result.fault}` : figure(value);
}

/** Padded as Prettier would pad it. */
export function table(header, rows) {
  const widths = header.map((title, i) =>
    Math.max(3, title.length, ...rows.map((row) => row[i].length)),
  );
  const line = (cells) => `| ${cells.map((text, i) => text.padEnd(widths[i])).join(' | ')} |`;
  return [header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}
